#include "drivers/settings/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>

namespace ocean {
namespace {

constexpr double day = 86400;

bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }
bool is_alphanumeric(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

/// Removes the finite number that starts the text.
std::optional<double> take_number(std::string_view& text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || !std::isfinite(value)) return std::nullopt;
  text = trimmed(text.substr(static_cast<std::size_t>(end - text.data())));
  return value;
}

/// "m" is left out, since it may mean minutes, months or metres.
std::optional<double> seconds_in(std::string_view unit) {
  constexpr std::array<std::pair<std::string_view, double>, 6> units{{{" ms millisecond milliseconds ", 1e-3},
                                                                      {" s sec secs second seconds ", 1},
                                                                      {" min mins minute minutes ", 60},
                                                                      {" h hr hrs hour hours ", 3600},
                                                                      {" d day days ", day},
                                                                      {" y yr yrs year years ", 365 * day}}};
  for (const auto& [spellings, seconds] : units) {
    if (spellings.find(" " + simplified(unit) + " ") != std::string_view::npos) return seconds;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string simplified(std::string_view word) {
  std::string result;
  for (const char c : word) {
    if (is_alphanumeric(c)) result += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return result;
}

bool is_identifier(std::string_view word) {
  return !word.empty() && is_letter(word.front()) &&
         std::all_of(word.begin(), word.end(), [](char c) { return is_alphanumeric(c) || c == '_'; });
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t n = 1; n < row.size(); ++n) {
      const std::size_t replaced = diagonal + (letter == b[n - 1] ? 0 : 1);
      diagonal = row[n];
      row[n] = std::min({replaced, row[n] + 1, row[n - 1] + 1});
    }
  }
  return row.back();
}

std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates) {
  return *std::min_element(candidates.begin(), candidates.end(), [&](const std::string& a, const std::string& b) {
    return edit_distance(simplified(word), simplified(a)) < edit_distance(simplified(word), simplified(b));
  });
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string typed = simplified(word);
  const auto ask = [](const std::string& candidate) { return fmt::format(" Did you mean {}?", candidate); };
  const std::string nearest = nearest_word(word, candidates);
  if (edit_distance(typed, simplified(nearest)) <= (typed.size() + 1) / 3) return ask(nearest);
  constexpr std::size_t shortest_stem = 4;
  for (const std::string& candidate : candidates) {
    const std::string known = simplified(candidate);
    const std::size_t stem = std::min(typed.size(), known.size());
    if (stem >= shortest_stem && typed.starts_with(known.substr(0, stem))) return ask(candidate);
  }
  return "";
}

std::optional<double> parse_number(std::string_view text) {
  const auto value = take_number(text);
  return text.empty() ? value : std::nullopt;
}

namespace {

struct Duration {
  double seconds = 0;
  double years = 0;  ///< the part of it that was given in years
};

std::optional<Duration> parse_with_units(std::string_view text) {
  std::optional<Duration> total;
  while (!text.empty()) {
    const auto amount = take_number(text);
    const auto letters = static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), is_letter) - text.begin());
    const auto unit = seconds_in(text.substr(0, letters));
    if (!amount || !unit || *amount < 0) return std::nullopt;
    const Duration before = total.value_or(Duration{});
    total = {before.seconds + *amount * *unit, before.years + (*unit == 365 * day ? *amount : 0)};
    if (!std::isfinite(total->seconds)) return std::nullopt;
    text = trimmed(text.substr(letters));
  }
  return total;
}

}  // namespace

std::optional<double> parse_duration(std::string_view text) {
  const auto duration = parse_with_units(text);
  return duration ? duration->seconds : parse_number(text);
}

double whole_years_in(std::string_view duration) {
  return std::floor(parse_with_units(duration).value_or(Duration{}).years);
}

std::optional<std::vector<double>> parse_counts(std::string_view text) {
  constexpr std::array<std::string_view, 3> signs{"x", "X", "\u00d7"};
  std::vector<double> counts;
  while (const auto count = take_number(text)) {
    counts.push_back(*count);
    if (text.empty()) return counts;
    const auto* sign = std::find_if(signs.begin(), signs.end(), [&](auto s) { return text.starts_with(s); });
    if (sign == signs.end()) break;
    text.remove_prefix(sign->size());
  }
  return std::nullopt;
}

std::string format_duration(double seconds) {
  if (seconds < 180) return fmt::format("{:.3g} s", seconds);
  if (seconds < 3 * 3600) return fmt::format("{:.3g} min", seconds / 60);
  if (seconds < 3 * day) return fmt::format("{:.3g} h", seconds / 3600);
  if (seconds < 1000 * day) return fmt::format("{:.4g} d", seconds / day);
  return fmt::format("{:.4g} y", seconds / (365 * day));
}

std::string format_bytes(double bytes) {
  constexpr std::array units{"B", "kB", "MB", "GB", "TB", "PB"};
  std::size_t unit = 0;
  while (bytes >= 999.5 && unit + 1 < units.size()) {
    bytes /= 1000;
    ++unit;
  }
  return fmt::format("{:.3g} {}", bytes, units.at(unit));
}

}  // namespace ocean
