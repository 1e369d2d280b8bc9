#pragma once

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <string>
#include <string_view>

#include "core/netcdf/file.hpp"

namespace ocean {

/// In lower case, without the blanks and nulls that writers pad attributes with.
inline std::string lower_case(std::string_view text) {
  constexpr std::string_view padding(" \t\n\0", 4);
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  std::string result(text.substr(0, text.find_last_not_of(padding) + 1));
  std::ranges::transform(result, result.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return result;
}

/// In lower case; empty if there is none.
inline std::string attribute(const netcdf::Variable& variable, const std::string& name) {
  return lower_case(variable.attributes().text(name).value_or(""));
}

/// Without its groups.
inline std::string own_name(const netcdf::Variable& variable) {
  return variable.name().substr(variable.name().rfind('/') + 1);
}

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace ocean
