#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ocean {

/// Each glob becomes the files that match it, in the order of their names. A name that exists stands for itself, even
/// with `*`, `?` or `[` in it, and one that matches nothing stays, so that opening it gives the error. A file that is
/// named twice keeps its last place.
std::vector<std::filesystem::path> expand_globs(const std::vector<std::string>& patterns);

}  // namespace ocean
