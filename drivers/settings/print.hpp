#pragma once

#include <string>

#include "drivers/settings/settings.hpp"

namespace ocean {

enum class Comments { none, meanings };

/// Every value in force, as a settings file that gives the same run.
std::string to_toml(const Settings& settings, Comments comments);

/// The table of settings as Markdown: docs/settings-reference.md.
std::string reference_page();

}  // namespace ocean
