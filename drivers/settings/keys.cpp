#include <fmt/format.h>

#include <algorithm>

#include "drivers/settings/notation.hpp"
#include "drivers/settings/setting.hpp"

namespace ocean {
namespace {

using Parts = std::vector<std::string>;

bool is_placeholder(const std::string& part) { return part.starts_with('<'); }

bool fits(const std::string& pattern, const std::string& part) {
  if (pattern == "<side>") return std::count(side_names.begin(), side_names.end(), part) > 0;
  return is_placeholder(pattern) ? is_identifier("n" + part) && !part.empty() : pattern == part;
}

struct Pattern {
  Parts parts;
  const Setting* setting;
};

/// The table's keys, with "<source>" replaced by each key of that type.
std::vector<Pattern> list_patterns() {
  constexpr std::string_view any_source = "<source>";
  std::vector<Pattern> patterns;
  for (const Setting& setting : settings_table()) {
    if (!setting.key.starts_with(any_source)) {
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

}  // namespace

const Setting* find_setting(std::string_view key) {
  const Parts parts = split(key, '.');
  for (const Pattern& pattern : patterns()) {
    if (std::equal(pattern.parts.begin(), pattern.parts.end(), parts.begin(), parts.end(), fits))
      return pattern.setting;
  }
  return nullptr;
}

std::string nearest_key(std::string_view key) {
  constexpr std::size_t longest_compared = 200;
  key = key.substr(0, longest_compared);
  const Parts given = split(key, '.');
  if (simplified(given.back()) == "dt") return "time.step";
  std::pair<std::size_t, std::size_t> least{std::string::npos, 0};
  std::string nearest;
  for (const Pattern& pattern : patterns()) {
    const std::string candidate = filled_in(pattern.parts, given);
    const std::size_t whole = edit_distance(simplified(key), simplified(candidate));
    // The right name in the wrong table is as likely as a slip of two letters.
    const std::size_t misplaced = 2 + 2 * edit_distance(simplified(given.back()), simplified(pattern.parts.back()));
    if (const std::pair distance{std::min(whole, misplaced), whole}; distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace ocean
