#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "drivers/settings/notation.hpp"
#include "drivers/settings/setting.hpp"

namespace ocean {
namespace {

using Numbers = std::vector<double>;
using Names = std::vector<std::string>;

bool is_time(const Setting& setting) {
  return setting.type == ValueType::duration || setting.type == ValueType::period;
}

bool allowed(const Setting& setting, double value) {
  using enum ValueType;
  const bool must_be_whole = setting.type == integer || setting.type == size || setting.type == partition;
  return value >= setting.bounds.least && value <= setting.bounds.most &&
         (!must_be_whole || value == std::floor(value));
}

std::optional<Value> as_number(const Setting& setting, const Value& given) {
  std::optional<double> value;
  if (const auto* number = std::get_if<double>(&given)) value = *number;
  if (const auto* text = std::get_if<std::string>(&given)) {
    value = is_time(setting) ? parse_duration(*text) : parse_number(*text);
  }
  if (value && allowed(setting, *value)) return *value;
  return std::nullopt;
}

std::optional<Value> as_numbers(const Setting& setting, const Value& given) {
  const auto* list = std::get_if<Numbers>(&given);
  if (list != nullptr && std::all_of(list->begin(), list->end(), [&](double x) { return allowed(setting, x); })) {
    return given;
  }
  return std::nullopt;
}

std::optional<Value> as_counts(const Setting& setting, const Value& given, std::size_t length) {
  const auto* text = std::get_if<std::string>(&given);
  const auto counts = as_numbers(setting, text != nullptr ? Value(parse_counts(*text).value_or(Numbers{})) : given);
  if (!counts || std::get<Numbers>(*counts).size() != length) return std::nullopt;
  return fmt::format("{}", fmt::join(std::get<Numbers>(*counts), "x"));
}

std::optional<Value> as_flag(const Value& given) {
  if (std::holds_alternative<bool>(given)) return given;
  const auto* text = std::get_if<std::string>(&given);
  if (text != nullptr && (simplified(*text) == "true" || simplified(*text) == "false"))
    return simplified(*text) == "true";
  return std::nullopt;
}

/// A list of names, or text such as "a, b" or "[a, b]", which is what a shell leaves of ["a", "b"].
std::optional<Value> as_names(const Value& given) {
  if (given == Value(Numbers{})) return Names{};
  Names names;
  if (const auto* list = std::get_if<Names>(&given)) {
    names = *list;
  } else if (const auto* text = std::get_if<std::string>(&given)) {
    std::string_view inner = trimmed(*text);
    if (inner.starts_with('[') && inner.ends_with(']')) inner = inner.substr(1, inner.size() - 2);
    if (!inner.empty()) names = split(inner, ',');
  } else {
    return std::nullopt;
  }
  for (std::string& name : names) name = std::string(trimmed(name));
  if (std::all_of(names.begin(), names.end(), is_identifier)) return names;
  return std::nullopt;
}

std::optional<Value> converted(const Setting& setting, const Value& given) {
  const auto* text = std::get_if<std::string>(&given);
  std::optional<Value> as_text = text != nullptr ? std::optional(given) : std::nullopt;
  switch (setting.type) {
    case ValueType::flag:
      return as_flag(given);
    case ValueType::integer:
    case ValueType::number:
    case ValueType::duration:
      return as_number(setting, given);
    case ValueType::period:
      if (text != nullptr && whole_years_in(*text) > 0) return std::string(trimmed(*text));
      return as_number(setting, given);
    case ValueType::paths:
      return std::holds_alternative<Names>(given) ? given : as_text;
    case ValueType::choice:
      return std::nullopt;
    case ValueType::text:
    case ValueType::path:
      return as_text;
    case ValueType::names:
      return as_names(given);
    case ValueType::numbers:
      if (const auto one = as_number(setting, given)) return Numbers{std::get<double>(*one)};
      return as_numbers(setting, given);
    case ValueType::size:
      return as_counts(setting, given, 3);
    case ValueType::partition:
      return as_counts(setting, given, 2);
    case ValueType::heights:
      return as_text ? as_text : as_numbers(setting, given);
    case ValueType::source:
      if (auto number = as_number(setting, given)) return number;
      if (text != nullptr && simplified(*text) == "none") return "none";
      return as_text;
  }
  return std::nullopt;
}

std::string describe_bounds(const Bounds& bounds) {
  if (bounds.most < Bounds{}.most) return fmt::format(" from {} to {}", bounds.least, bounds.most);
  if (bounds.least == positive.least) return " above 0";
  return bounds.least > Bounds{}.least ? fmt::format(" of at least {}", bounds.least) : "";
}

/// Leaves out the words that may stand in their place.
std::string describe_values(const Setting& setting) {
  const std::string bounds = describe_bounds(setting.bounds);
  switch (setting.type) {
    case ValueType::flag:
      return "true or false";
    case ValueType::integer:
      return "a whole number" + bounds;
    case ValueType::number:
      return "a number" + bounds;
    case ValueType::duration:
    case ValueType::period:
      return "a duration" + bounds;
    case ValueType::choice:
      return "";
    case ValueType::text:
      return "text";
    case ValueType::path:
      return "a path";
    case ValueType::paths:
      return "a path, a glob or a list of them";
    case ValueType::names:
      return "a list of names";
    case ValueType::numbers:
      return "a list of numbers" + bounds;
    case ValueType::size:
      return "NXxNYxNZ, each" + bounds;
    case ValueType::partition:
      return "PXxPY, each" + bounds;
    case ValueType::heights:
      return "a list of numbers or a formula";
    case ValueType::source:
      return "a number, a formula or a variable";
  }
  return "";
}

/// How to write a value that was refused.
std::string hint(const Setting& setting, const Value& given) {
  if (is_time(setting)) return " Give seconds, or units among s, min, h, d and y, as in \"1h30min\".";
  if (setting.type == ValueType::names) return " A name is a letter, then letters, digits or underscores.";
  if (setting.unit.empty()) return "";
  const auto* text = std::get_if<std::string>(&given);
  const bool may_hold_unit = text != nullptr && !parse_number(*text);
  return fmt::format(" Its unit is {}{}.", setting.unit, may_hold_unit ? ", which is not written" : "");
}

std::string toml_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    const bool is_control = static_cast<unsigned char>(c) < 0x20 || c == 0x7f;
    result += is_control ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
  }
  return result + '"';
}

struct TomlWriter {
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(double number) const { return fmt::format("{}", number); }
  std::string operator()(const std::string& text) const { return toml_string(text); }
  template <class T>
  std::string operator()(const std::vector<T>& list) const {
    std::string items;
    for (const T& item : list) items += (items.empty() ? "" : ", ") + (*this)(item);
    return "[" + items + "]";
  }
};

}  // namespace

std::string to_toml(const Value& value) { return std::visit(TomlWriter{}, value); }

std::string describe_type(const Setting& setting) {
  std::string text = describe_values(setting);
  const char* before_last = setting.type == ValueType::choice ? " or " : ", or ";
  for (const std::string_view word : setting.words) {
    if (!text.empty()) text += word == setting.words.back() ? before_last : ", ";
    text += toml_string(word);
  }
  return text;
}

Value checked(const Setting& setting, const Value& given) {
  if (const auto* text = std::get_if<std::string>(&given)) {
    for (const std::string_view word : setting.words) {
      if (simplified(word) == simplified(*text)) return std::string(word);
    }
  }
  if (auto value = converted(setting, given)) return *value;

  throw InputError(
      fmt::format("is {:.200}, but must be {}.{}", to_toml(given), describe_type(setting), hint(setting, given)));
}

}  // namespace ocean
