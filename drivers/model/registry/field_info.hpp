#pragma once

#include <string>

#include "core/box.hpp"

namespace ocean {

enum class FieldRole {
  state,       ///< u, v, eta and the tracers: what an input sets
  transport,   ///< U and V: saved with the state, and needed for an exact restart
  memory,      ///< the rest of what an exact restart needs, such as the last tendencies
  diagnostic,  ///< follows from the others, such as w
  work,        ///< of use only inside a step; a Model does not list it
};

struct FieldInfo {
  std::string name;
  Location at;
  bool has_levels = true;  ///< if not, its boxes have z = [0, 1)
  FieldRole role = FieldRole::state;
  std::string units;
  std::string long_name;
};

}  // namespace ocean
