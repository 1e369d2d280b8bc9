#include "drivers/checkpoint/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <string_view>

#include "core/scramble.hpp"
#include "drivers/settings/notation.hpp"
#include "drivers/settings/print.hpp"

namespace ocean {
namespace {

constexpr std::array sharing_keys{"run.partition",  "run.join_tiles",   "run.writers",
                                  "run.share_gpus", "run.host_buffers", "run.check_buffers"};

bool can_change_files(std::string_view line) {
  const auto begins = [&](std::string_view key) { return line.starts_with(key); };
  return std::ranges::none_of(sharing_keys, begins) &&
         std::ranges::none_of(std::array{"time.steps ", "time.duration ", "run.max_", "checkpoints.", "bench."},
                              begins);
}

/// Each value's text, by its full key. `to_toml` gives a table's name or one value on each line.
std::map<std::string, std::string> values_in(const std::string& toml) {
  std::map<std::string, std::string> values;
  std::string prefix;
  for (const std::string& line : split(toml, '\n')) {
    const std::size_t equals = line.find(" = ");
    if (line.starts_with('[')) {
      prefix = line.substr(1, line.size() - 2) + ".";
    } else if (equals != std::string::npos) {
      values[prefix + line.substr(0, equals)] = line.substr(equals + 3);
    }
  }
  return values;
}

std::string difference(const std::string& name, const std::string& earlier, const std::string& later) {
  return fmt::format("{} was {} and is {}", name, earlier, later);
}

/// Whether a difference is only that a default of revision 0091892 is now spelt "auto". A file's own height, which that
/// revision ignored, makes it a real one.
bool is_respelt_default(const std::string& line, const std::string& later_toml) {
  if (line != difference("atmosphere.air_height", "2", "\"auto\"") &&
      line != difference("atmosphere.wind_height", "10", "\"auto\"")) {
    return false;
  }
  return std::ranges::none_of(values_in(later_toml), [](const auto& entry) {
    return entry.first.starts_with("atmosphere.") && entry.second.starts_with('{');
  });
}

/// Of a line of `History::changes`.
double time_of(const std::string& change) {
  return parse_number(change.substr(0, change.find(' '))).value_or(-HUGE_VAL);
}

}  // namespace

std::string portable_settings(Settings settings) {
  for (const char* key : sharing_keys) {
    settings.set(key, std::string(find_setting(key)->fallback), {Origin::command_line});
  }
  return to_toml(settings, Comments::none);
}

std::vector<std::string> differences(const std::string& earlier_toml, const std::string& later_toml) {
  const std::array values{values_in(earlier_toml), values_in(later_toml)};
  std::set<std::string> keys;
  for (const auto& side : values) {
    for (const auto& entry : side) keys.insert(entry.first);
  }
  std::vector<std::string> lines;
  for (const std::string& key : keys) {
    if (find_setting(key) == nullptr) continue;  // of another release
    const auto fallback = Settings().find(key);
    const auto text = [&](const auto& side) {
      if (side.contains(key)) return side.at(key);
      return fallback ? to_toml(*fallback) : std::string("not set");
    };
    if (text(values[0]) != text(values[1])) lines.push_back(difference(key, text(values[0]), text(values[1])));
  }
  return lines;
}

std::vector<std::string> changes_between(const JobSetup& earlier, const JobSetup& later) {
  std::vector<std::string> lines = differences(earlier.settings, later.settings);
  std::erase_if(lines, [&](const std::string& line) {
    return !can_change_files(line) || is_respelt_default(line, later.settings);
  });
  const auto compare = [&](const std::string& name, const std::string& before, const std::string& after) {
    if (!before.empty() && !after.empty() && before != after) lines.push_back(difference(name, before, after));
  };
  compare("the input", earlier.inputs, later.inputs);
  compare("the revision", earlier.revision, later.revision);
  return lines;
}

void History::add_changes(const Clock& clock, const std::vector<std::string>& made) {
  for (const std::string& change : made) changes += fmt::format("{} s, step {}: {}\n", clock.time, clock.step, change);
}

double parting_time(const History& a, const History& b) {
  const std::vector<std::string> first = split(a.changes, '\n');
  const std::vector<std::string> second = split(b.changes, '\n');
  const auto [in_first, in_second] = std::ranges::mismatch(first, second);
  double time = HUGE_VAL;
  if (in_first != first.end() && !in_first->empty()) time = time_of(*in_first);
  if (in_second != second.end() && !in_second->empty()) time = std::min(time, time_of(*in_second));
  return time;
}

std::string derive_run_id(const JobSetup& setup, const std::string& origin) {
  std::string text = origin + '\n' + setup.inputs + '\n' + setup.revision;
  for (const auto& [key, value] : values_in(setup.settings)) {
    const std::string line = fmt::format("{} {}\n", key, value);
    if (can_change_files(line) && !key.starts_with("streams.")) text += line;
  }
  std::uint64_t hash = 0;
  for (const char c : text) hash = scrambled(hash ^ static_cast<unsigned char>(c));
  return fmt::format("{:016x}", hash);
}

}  // namespace ocean
