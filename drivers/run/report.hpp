#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/device/kernel_clock.hpp"
#include "drivers/run/run.hpp"
#include "grids/halo/halo_exchange.hpp"

namespace ocean {

/// What a run or a benchmark measured on this rank.
struct Measurements {
  Count steps = 0;              ///< taken by a run; in each loop of a benchmark
  double step_seconds = 0;      ///< of one step
  double mean_dt = 0;           ///< [s]
  Clock clock;                  ///< at which the hash was taken
  std::vector<HaloCost> halos;  ///< over those steps
  std::uint64_t state_hash = 0;
  std::vector<KernelTime> stages;  ///< summed over the profiled steps
  int profiled_steps = 0;
};

/// Collective. Prints the phases and the rate, and writes all as JSON unless the path is empty.
void report(const Run& run, const Measurements& measured, const std::string& path);

}  // namespace ocean
