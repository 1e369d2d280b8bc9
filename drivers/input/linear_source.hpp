#pragma once

#include "grids/source.hpp"

namespace ocean {

/// factor * source + addend, where null stands for nothing. At most one of the two may vary in time.
SharedSource scaled(double factor, SharedSource source, SharedSource addend = nullptr);

}  // namespace ocean
