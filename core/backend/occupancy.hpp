#pragma once

#include "core/box.hpp"

namespace ocean {

/// The GPU's multiprocessors, or this rank's CPU threads.
int processor_count();

/// Lets a test plan its launches as for a device with this many, or with 0 as for the real one. It changes no result.
void plan_for_processors(int count);

/// Into how many pieces to cut the levels of `blocks` blocks of columns, if the device runs `at_once` blocks together.
/// Starting a piece in mid-column costs as much as `start_cost` levels.
constexpr int pieces_of_levels(Count blocks, Count at_once, int levels, double start_cost) {
  const auto cost = [&](int pieces) {
    const Count rounds = (blocks * pieces + at_once - 1) / at_once;
    const int thickest = (levels + pieces - 1) / pieces;
    return static_cast<double>(rounds) * (thickest + (pieces > 1 ? start_cost : 0));
  };
  // With more rounds than this, blocks that end at different times fill the gaps.
  constexpr Count most_rounds = 3;
  int best = 1;
  for (int pieces = 2; pieces <= levels && blocks * pieces <= most_rounds * at_once; ++pieces) {
    if (cost(pieces) < 0.97 * cost(best)) best = pieces;
  }
  return best;
}

}  // namespace ocean
