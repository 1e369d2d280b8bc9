#pragma once

#include <string>
#include <vector>

#include "drivers/doctor/facts.hpp"

namespace ocean {

struct Verdict {
  enum class Severity { warning, problem };

  Severity severity = Severity::problem;  ///< a problem keeps the model from running
  std::string id;                         ///< never changes, for scripts
  std::string finding;
  std::string remedy;
};

/// Looks at nothing but its argument.
std::vector<Verdict> judge(const Facts& facts);

/// For a start that fails although `judge` finds no problem.
Verdict unexplained_failure(const std::string& error);

bool has_problem(const std::vector<Verdict>& verdicts);

}  // namespace ocean
