#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

#include "core/box.hpp"
#include "core/parallel/communicator.hpp"
#include "core/scramble.hpp"

namespace ocean {

/// A sum over values and their places, in any order. Stored checkpoints hold it, so it must never change.
class Checksum {
 public:
  void add(Count place, double value) {
    sum_[0] += scrambled(std::bit_cast<std::uint64_t>(value) ^ scrambled(static_cast<std::uint64_t>(place)));
  }

  /// Values equal to `land` are left out, since a partition may have no tile there.
  void add(const Box& whole, const Box& part, std::span<const double> values, double land) {
    auto value = values.begin();
    for (Count k = part.z.begin; k < part.z.end; ++k) {
      for (Count j = part.y.begin; j < part.y.end; ++j) {
        for (Count i = part.x.begin; i < part.x.end; ++i, ++value) {
          if (std::isnan(land) ? !std::isnan(*value) : *value != land) add(whole.offset(i, j, k), *value);
        }
      }
    }
  }

  void sum_over_ranks(const Communicator& world) { world.sum(sum_); }

  /// The top 52 bits, which a Float64 holds exactly.
  [[nodiscard]] double value() const { return static_cast<double>(sum_[0] >> 12U); }

 private:
  std::array<std::uint64_t, 1> sum_{};
};

template <class Values>
double checksum_of(const Values& values) {
  Checksum sum;
  Count place = 0;
  for (const auto value : values) sum.add(place++, value);
  return sum.value();
}

}  // namespace ocean
