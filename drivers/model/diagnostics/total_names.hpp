#pragma once

#include <string>

#include "drivers/model/diagnostics/diagnostics.hpp"
#include "drivers/model/model_config.hpp"

namespace ocean {

/// The name in streams of a tracer's integral over the ocean.
inline std::string total_name(const std::string& tracer, EquationOfState equation) {
  const bool has_t_and_s = equation >= EquationOfState::linear;
  if (has_t_and_s && tracer == "T") return "heat";
  return has_t_and_s && tracer == "S" ? "salt" : tracer + "_content";
}

/// That name, those of the terms of its budget, and the one that stands for them all.
inline std::vector<std::string> budget_names(const std::string& tracer, EquationOfState equation) {
  const std::string total = total_name(tracer, equation);
  std::vector<std::string> names{total, total + "_budget"};
  for (const char* term : budget_term_names) names.push_back(total + "_" + term);
  return names;
}

}  // namespace ocean
