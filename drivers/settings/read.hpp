#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "drivers/settings/settings.hpp"

namespace ocean {

struct BuiltInCase {
  std::string_view name;
  std::string_view toml;
};

/// The files in drivers/settings/cases/, which the build puts into the program.
const std::vector<BuiltInCase>& built_in_cases();

/// A built-in case by its name, or else a settings file by its path.
Settings read_settings(const std::string& name_or_path);

/// Applies the command line's "KEY=VALUE". The value is TOML, except that text needs no quotes.
void read_assignment(Settings& settings, const std::string& assignment, const std::string& option);

}  // namespace ocean
