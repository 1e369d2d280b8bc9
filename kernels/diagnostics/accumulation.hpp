#pragma once

#include <limits>

namespace ocean {

/// Where a diagnostic goes: device memory with a value for each node of a box.
struct Accumulation {
  double* sums = nullptr;
  double weight = 1;
  bool adds = false;  ///< to what is there
  double land = std::numeric_limits<double>::quiet_NaN();
};

}  // namespace ocean
