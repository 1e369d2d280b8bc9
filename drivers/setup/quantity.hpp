#pragma once

#include <optional>
#include <string>

#include "core/box.hpp"
#include "drivers/settings/setting.hpp"

namespace ocean {

inline constexpr const char* bottom_key = "grid.bottom_height";
inline constexpr double freshwater_density = 1000;  // [kg m-3]

/// What a setting of the type `source` stands for.
struct Quantity {
  enum class Flux {
    none,
    other,   ///< through the surface: at cell centres it is remapped conservatively, and a file may hold its totals
    water,   ///< the same, and a file may give it as a mass or as a volume
    runoff,  ///< water that is moved to the nearest sea
  };

  std::string key;
  std::string units;  ///< empty for a passive tracer, whose units are the user's own
  Location at;
  bool has_levels = true;
  bool may_vary_in_time = true;
  std::string positive;  ///< "up" or "down" for the bottom, and for a flux through the surface that can go either way
  Flux flux = Flux::none;
  std::optional<Bounds> possible;  ///< beyond these, its units must be wrong
};

}  // namespace ocean
