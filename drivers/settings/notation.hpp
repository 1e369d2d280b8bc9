#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/box.hpp"

/// How people write numbers, times, sizes and words. The parsers return nothing for text that they cannot read.
namespace ocean {

std::vector<std::string> split(std::string_view text, char separator);
std::string_view trimmed(std::string_view text);
/// Lower case, letters and digits only: "TEOS-10" becomes "teos10".
std::string simplified(std::string_view word);
/// A letter, then letters, digits or underscores.
bool is_identifier(std::string_view word);

std::size_t edit_distance(std::string_view a, std::string_view b);
std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates);
/// " Did you mean X?" if a candidate is a slip or two away or is the same word at another length, and otherwise "".
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

std::optional<double> parse_number(std::string_view text);
/// Seconds, from "60", "20min", "30 days" or "11h30min". A year has 365 days.
std::optional<double> parse_duration(std::string_view text);
/// Of those that such a text gives in years: 1 for "1.5y", and 0 for "400d".
double whole_years_in(std::string_view duration);
/// From "48x24x10" or "2 X 2".
std::optional<std::vector<double>> parse_counts(std::string_view text);

/// Three or four digits, in the unit that suits.
std::string format_duration(double seconds);
std::string format_bytes(double bytes);

}  // namespace ocean
