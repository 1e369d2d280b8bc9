#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "drivers/settings/settings.hpp"
#include "drivers/setup/recognised.hpp"

namespace ocean {

/// Makes a variable of --input a setting's source, unless the command line names another.
void adopt_variable(const Value& files, const std::string& name, const std::string& key, Settings& settings);

/// Gives the settings the maps that the files of --input supply, where the user has not given others, and the lists of
/// files that are series. Returns the files that a later one of their series stands for.
std::set<std::filesystem::path> adopt_maps(const std::vector<FileSummary>& files, Settings& settings);

}  // namespace ocean
