#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace ocean {

using Value = std::variant<bool, double, std::string, std::vector<double>, std::vector<std::string>>;

enum class ValueType {
  flag,
  integer,
  number,
  duration,  ///< seconds, or text such as "11h30min"
  period,    ///< the same, but kept as text if it has whole years, which are the calendar's
  choice,    ///< one of the setting's words
  text,
  path,   ///< in a settings file, relative to that file
  paths,  ///< one or a list, each of which may be a glob
  names,
  numbers,
  size,       ///< NXxNYxNZ
  partition,  ///< PXxPY
  heights,    ///< a list, or a formula
  source,     ///< a number, a formula, or a table of the "<source>" settings
};

/// Inclusive. For a list or a size they bound each element.
struct Bounds {
  double least = std::numeric_limits<double>::lowest();
  double most = std::numeric_limits<double>::max();
};
inline constexpr Bounds positive{.least = std::numeric_limits<double>::min()};
inline constexpr Bounds non_negative{.least = 0};

inline constexpr std::string_view any_source = "<source>";

/// A row of the table of settings.
struct Setting {
  /// Dotted. <side> stands for a side of the domain, <source> for any key of that type, and another <word> for any
  /// name.
  std::string_view key;
  ValueType type;
  std::string_view unit;
  std::string_view fallback;  ///< the default, as it would be typed; empty if there is none
  std::string_view meaning;
  Bounds bounds;
  std::vector<std::string_view> words;   ///< allowed in place of a value of the type
  std::vector<std::string_view> rivals;  ///< keys in the same table that cannot be given with this one

  /// Whether it is one of the keys, such as `file`, with which a source names a variable.
  [[nodiscard]] bool is_source_option() const { return key.starts_with(any_source); }
};

/// Every setting, with those of one TOML table together.
const std::vector<Setting>& settings_table();

/// In the order of the model's `Side`.
inline const std::vector<std::string> side_names{"west", "east", "south", "north", "bottom", "top"};

/// Null if the key fits no row.
const Setting* find_setting(std::string_view key);
/// For a key that fits none, a sentence that gives the one that was likely meant, or else what its table holds.
std::string advice_on_key(std::string_view key);

/// A value in its one stored form. Throws InputError with a message that continues "KEY ".
Value checked(const Setting& setting, const Value& given);
std::string to_toml(const Value& value);
/// What a setting takes, in words: "a number from 0 to 1, or "auto"".
std::string describe_type(const Setting& setting);

}  // namespace ocean
