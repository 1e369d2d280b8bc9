#pragma once

#include <string>

#include "core/box.hpp"

namespace ocean {

/// What a setting of the type `source` stands for.
struct Quantity {
  std::string key;
  std::string units;  ///< empty for a passive tracer, whose units are the user's own
  Location at;
  bool has_levels = true;
  bool may_vary_in_time = true;
  std::string positive;  ///< "up" or "down" for the bottom, and for a flux through the surface
};

}  // namespace ocean
