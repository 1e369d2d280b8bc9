#pragma once

#include <string>
#include <vector>

#include "drivers/model/model.hpp"
#include "kernels/diagnostics/reduction.hpp"

namespace ocean {

/// Something that a stream can hold.
struct StreamVariable {
  std::string name;
  std::string units;
  std::string long_name;
  std::string standard_name;  ///< CF's, if it has one
  Probe probe;
  Reduction reduction = Reduction::none;
  double scale = 1;
  std::string budget;  ///< the name that stands for it and its fellows, such as "heat_budget"
};

/// All that a model of this kind can write. `heat_capacity` is in J kg-1 K-1.
std::vector<StreamVariable> catalogue(const Model& model, double heat_capacity);

}  // namespace ocean
