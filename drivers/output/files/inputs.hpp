#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "drivers/setup/plan.hpp"

namespace ocean {

/// The NetCDF files that a case reads, each once.
std::vector<std::filesystem::path> files_read_by(const Case& asked);

/// The names of the files of --input, and a fingerprint of all that the case reads. That covers each file's size and
/// about 4 MB of evenly spaced bytes in all, so it tells data sets apart but may miss a small edit to a large one.
std::string describe_inputs(const Case& asked);

}  // namespace ocean
