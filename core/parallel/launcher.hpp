#pragma once

#include <optional>
#include <string>

namespace ocean {

/// What started this process, as its environment tells.
struct Launcher {
  std::string name;
  int rank = 0;
  int size = 0;  ///< 0 if it does not say
};

/// Empty for a process started by hand or straight from a batch script.
std::optional<Launcher> find_launcher();

}  // namespace ocean
