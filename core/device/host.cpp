#include "core/device/host.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>

namespace ocean {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

utsname system_names() {
  utsname names{};
  uname(&names);
  return names;
}

/// What follows `key` and its separators, on the first line that holds it.
std::optional<std::string> value_after(const char* file, const std::string& key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    const auto found = line.find(key);
    if (found == std::string::npos) continue;
    return line.substr(std::min(line.find_first_not_of(" \t:", found + key.size()), line.size()));
  }
  return std::nullopt;
}

/// A batch system may set the limit on any group above the process's own.
std::size_t group_limit(const std::string& key, const std::filesystem::path& root, const char* file) {
  std::size_t least = unlimited;
  std::filesystem::path group = value_after("/proc/self/cgroup", key).value_or("");
  for (group = group.relative_path();; group = group.parent_path()) {
    std::size_t limit = 0;
    if (std::ifstream(root / group / file) >> limit) least = std::min(least, limit);
    if (group.empty()) return least;
  }
}

}  // namespace

std::string host_name() { return system_names().nodename; }

std::string processor_name() { return value_after("/proc/cpuinfo", "model name").value_or(system_names().machine); }

std::size_t available_host_bytes() {
  const auto kibibytes = value_after("/proc/meminfo", "MemAvailable");
  return std::min({kibibytes ? std::size_t{1024} * std::stoul(*kibibytes) : unlimited,
                   group_limit("0::", "/sys/fs/cgroup", "memory.max"),
                   group_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes")});
}

}  // namespace ocean
