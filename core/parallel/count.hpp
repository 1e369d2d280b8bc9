#pragma once

#include <cstddef>
#include <limits>

#include "core/error.hpp"

namespace ocean {

inline int mpi_count(std::size_t count) {
  if (count > std::numeric_limits<int>::max()) {
    throw RunError("a message holds more than the 2^31 values that MPI can count. Use more ranks");
  }
  return static_cast<int>(count);
}

}  // namespace ocean
