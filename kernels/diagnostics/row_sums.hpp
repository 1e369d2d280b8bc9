#pragma once

#include <cstdint>

#include "core/box.hpp"
#include "core/exact_sum.hpp"

namespace ocean {

struct RowSum {
  ExactSum sum;
  std::uint64_t wet_nodes = 0;
};

/// Sums each of `rows` runs of `length` values, leaving out NaN. All of it is device memory.
void sum_rows(const double* values, Count length, Count rows, RowSum* sums);

}  // namespace ocean
