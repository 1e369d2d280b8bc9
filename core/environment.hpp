#pragma once

#include <charconv>
#include <cstdlib>
#include <optional>
#include <string>

namespace ocean {

inline std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

/// 0 if the variable is unset or no number.
inline int environment_number(const char* name) {
  const std::string text = environment(name).value_or("");
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

}  // namespace ocean
