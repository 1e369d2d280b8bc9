#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "drivers/settings/notation.hpp"
#include "drivers/settings/setting.hpp"

namespace ocean {
namespace {

using Parts = std::vector<std::string>;

bool is_placeholder(const std::string& part) { return part.starts_with('<'); }

bool fits(const std::string& pattern, const std::string& part) {
  if (pattern == "<side>") return std::count(side_names.begin(), side_names.end(), part) > 0;
  // A name may start with a digit, since those of an array of tables are numbers.
  return is_placeholder(pattern) ? !part.empty() && is_identifier("n" + part) : pattern == part;
}

struct Pattern {
  Parts parts;
  const Setting* setting;
};

/// The table's keys, with "<source>" replaced by each key of that type.
std::vector<Pattern> list_patterns() {
  std::vector<Pattern> patterns;
  for (const Setting& setting : settings_table()) {
    if (!setting.is_source_option()) {
      patterns.push_back({split(setting.key, '.'), &setting});
      continue;
    }
    for (const Setting& source : settings_table()) {
      if (source.type != ValueType::source) continue;
      patterns.push_back(
          {split(fmt::format("{}{}", source.key, setting.key.substr(any_source.size())), '.'), &setting});
    }
  }
  return patterns;
}

const std::vector<Pattern>& patterns() {
  static const std::vector<Pattern> all = list_patterns();
  return all;
}

/// A pattern with the user's own names in its placeholders.
std::string filled_in(Parts pattern, const Parts& given) {
  for (std::size_t n = 0; n + 1 < given.size() && n < pattern.size(); ++n) {
    if (pattern[n] == "<side>") pattern[n] = nearest_word(given[n], side_names);
    if (is_placeholder(pattern[n]) && fits(pattern[n], given[n])) pattern[n] = given[n];
  }
  return fmt::format("{}", fmt::join(pattern, "."));
}

/// The valid key that a wrong one stands for, or "" if none is close.
std::string likely_key(const std::string& key) {
  constexpr std::size_t slips = 2;
  const Parts given = split(key, '.');
  const std::string name = simplified(given.back());
  if (name == "dt") return "time.step";
  std::pair<std::size_t, std::size_t> least{std::string::npos, 0};
  std::string likeliest;
  for (const Pattern& pattern : patterns()) {
    const std::string candidate = filled_in(pattern.parts, given);
    const std::size_t in_key = edit_distance(simplified(key), simplified(candidate));
    const std::size_t in_name = edit_distance(name, simplified(pattern.parts.back()));
    if (in_key > slips && in_name > name.size() / 5) continue;
    // The right name in the wrong table is as likely as those slips.
    if (const std::pair distance{std::min(in_key, slips * (1 + in_name)), in_key}; distance < least) {
      least = distance;
      likeliest = candidate;
    }
  }
  return likeliest;
}

/// The settings and tables directly in a table. Empty if there is no such table.
Parts names_in(const Parts& table) {
  Parts names;
  for (const Pattern& pattern : patterns()) {
    if (pattern.parts.size() <= table.size()) continue;
    const auto name = pattern.parts.begin() + std::ssize(table);
    const bool is_inside = std::equal(pattern.parts.begin(), name, table.begin(), fits);
    if (is_inside && std::ranges::count(names, *name) == 0) names.push_back(*name);
  }
  return names;
}

}  // namespace

const Setting* find_setting(std::string_view key) {
  const Parts parts = split(key, '.');
  for (const Pattern& pattern : patterns()) {
    if (std::equal(pattern.parts.begin(), pattern.parts.end(), parts.begin(), parts.end(), fits))
      return pattern.setting;
  }
  return nullptr;
}

std::string advice_on_key(std::string_view key) {
  constexpr std::size_t longest_compared = 200;
  const std::string compared(key.substr(0, longest_compared));
  if (const std::string likely = likely_key(compared); !likely.empty()) return fmt::format("Did you mean {}?", likely);
  Parts table = split(compared, '.');
  while (names_in(table).empty()) table.pop_back();
  const std::string place = table.empty() ? "The top level" : fmt::format("[{}]", fmt::join(table, "."));
  return fmt::format("{} holds {}.", place, fmt::join(names_in(table), ", "));
}

}  // namespace ocean
