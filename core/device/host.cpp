#include "core/device/host.hpp"

#include <sched.h>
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

/// The least that `read` finds in a file of this process's control groups. A batch system may set a limit on any group
/// above the process's own.
template <class Read>
std::size_t group_limit(const std::string& key, const std::filesystem::path& root, const char* file, const Read& read) {
  std::size_t least = unlimited;
  std::filesystem::path group = value_after("/proc/self/cgroup", key).value_or("");
  for (group = group.relative_path();; group = group.parent_path()) {
    std::ifstream text(root / group / file);
    least = std::min(least, read(text));
    if (group.empty()) return least;
  }
}

std::size_t read_bytes(std::istream& text) {
  std::size_t bytes = 0;
  return text >> bytes ? bytes : unlimited;
}

/// From a time and the period in which it may be used.
std::size_t read_cores(std::istream& text) {
  std::size_t time = 0;
  std::size_t period = 0;
  return text >> time >> period && period > 0 ? (time + period - 1) / period : unlimited;
}

}  // namespace

std::string host_name() { return system_names().nodename; }

std::string processor_name() { return value_after("/proc/cpuinfo", "model name").value_or(system_names().machine); }

std::string allowed_cores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return {reinterpret_cast<const char*>(&cores), sizeof cores};
}

int processor_quota() {
  return static_cast<int>(
      std::min<std::size_t>(group_limit("0::", "/sys/fs/cgroup", "cpu.max", read_cores), CPU_SETSIZE));
}

std::size_t available_host_bytes() {
  const auto kibibytes = value_after("/proc/meminfo", "MemAvailable");
  return std::min({kibibytes ? std::size_t{1024} * std::stoul(*kibibytes) : unlimited,
                   group_limit("0::", "/sys/fs/cgroup", "memory.max", read_bytes),
                   group_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", read_bytes)});
}

}  // namespace ocean
