#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

#include "core/inline.hpp"
#include "core/parallel/communicator.hpp"

namespace ocean {

/// A sum in fixed point, whose bits do not depend on the order or grouping of its terms. Terms are cut towards zero at
/// 2^-128. One that is not finite, or is 2^128 or more in size, makes the sum NaN. All-zero bytes are the empty sum.
class ExactSum {
 public:
  OCEAN_INLINE ExactSum& operator+=(double term) {
    if (!(term > -radix * top_unit && term < radix * top_unit)) {
      ++bad_terms_;
      return *this;
    }
    double rest = term / top_unit;
    OCEAN_UNROLL
    for (std::int64_t& digit : digits_) {
      const auto whole = static_cast<std::int64_t>(rest);
      digit += whole;
      rest = (rest - static_cast<double>(whole)) * radix;
    }
    carry();
    return *this;
  }

  OCEAN_INLINE ExactSum& operator+=(const ExactSum& other) {
    OCEAN_UNROLL
    for (int d = 0; d < digit_count; ++d) digits_[d] += other.digits_[d];
    bad_terms_ += other.bad_terms_;
    carry();
    return *this;
  }

  [[nodiscard]] double value() const {
    double total = 0;
    for (const std::int64_t digit : digits_) total = total * radix + static_cast<double>(digit);
    return bad_terms_ > 0 ? std::numeric_limits<double>::quiet_NaN() : std::ldexp(total, -fraction_bits);
  }

  /// Collective: each sum becomes its total over the ranks.
  friend void sum_over_ranks(std::span<ExactSum> sums, const Communicator& world) {
    world.sum({reinterpret_cast<std::uint64_t*>(sums.data()), sums.size_bytes() / sizeof(std::uint64_t)});
    for (ExactSum& sum : sums) sum.carry();
  }

 private:
  static constexpr int digit_count = 8;
  static constexpr int digit_bits = 32;
  static constexpr int fraction_bits = 128;
  static constexpr double radix = 0x1p32;
  static constexpr double top_unit = 0x1p96;

  /// Brings every digit but the first into [0, radix), so that a value has one spelling.
  OCEAN_INLINE void carry() {
    OCEAN_UNROLL
    for (int d = digit_count - 1; d > 0; --d) {
      digits_[d - 1] += digits_[d] >> digit_bits;
      digits_[d] &= (std::int64_t{1} << digit_bits) - 1;
    }
  }

  std::int64_t digits_[digit_count]{};  ///< most significant first
  std::int64_t bad_terms_ = 0;
};

void sum_over_ranks(std::span<ExactSum> sums, const Communicator& world);

}  // namespace ocean
