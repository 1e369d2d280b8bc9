#include "drivers/input/paths.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>
#include <utility>

namespace ocean {
namespace {

using Path = std::filesystem::path;

std::vector<Path> matches(const Path& pattern) {
  std::vector<Path> found{Path()};
  for (const Path& part : pattern) {
    for (const Path& folder : std::exchange(found, {})) {
      std::error_code unreadable;
      if (exists(folder / part, unreadable)) {
        found.push_back(folder / part);
        continue;
      }
      for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
        const Path name = entry.path().filename();
        if (fnmatch(part.c_str(), name.c_str(), FNM_PERIOD) == 0) found.push_back(folder / name);
      }
    }
  }
  std::ranges::sort(found);
  return found.empty() ? std::vector{pattern} : found;
}

}  // namespace

std::vector<Path> expand_globs(const std::vector<std::string>& patterns) {
  std::vector<Path> all;
  for (const std::string& pattern : patterns) std::ranges::move(matches(pattern), std::back_inserter(all));
  std::set<Path> seen;
  std::vector<Path> paths;
  std::copy_if(all.rbegin(), all.rend(), std::back_inserter(paths),
               [&](const Path& path) { return seen.insert(path).second; });
  std::ranges::reverse(paths);
  return paths;
}

}  // namespace ocean
