#pragma once

#include <fmt/format.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/box.hpp"
#include "core/error.hpp"
#include "drivers/settings/setting.hpp"

namespace ocean {

/// Who gave a value. A later one in this list wins, whatever the order in which they are read.
enum class Origin { fallback, built_in_case, input_grid, settings_file, input_field, command_line };

struct Provenance {
  Origin origin = Origin::fallback;
  std::string where;  ///< "gyre.toml:14" or "--size"
};

/// The values given for a run, each checked against its row of the table, over the table's defaults.
class Settings {
 public:
  struct Entry {
    Value value;
    Provenance from;
  };

  /// Throws InputError for an unknown key, or a value of the wrong type or out of bounds.
  void set(const std::string& key, const Value& value, const Provenance& from);
  /// Forgets what earlier origins gave for a key and for the keys under it.
  void clear(const std::string& key, Origin origin);

  /// The latest origin of a key and the keys under it.
  [[nodiscard]] Provenance provenance(const std::string& key) const;
  [[nodiscard]] bool given(const std::string& key) const { return provenance(key).origin != Origin::fallback; }
  /// Whether a key or one under it differs from its default. A printed settings file gives the defaults too.
  [[nodiscard]] bool departs(const std::string& key) const;
  [[nodiscard]] const std::map<std::string, Entry>& entries() const { return entries_; }
  /// The names given directly under a key: for "fields", perhaps "T" and "u".
  [[nodiscard]] std::vector<std::string> names_under(const std::string& key) const;

  /// The value or the default. Empty if there is neither, or if a rival was given.
  [[nodiscard]] std::optional<Value> find(const std::string& key) const;
  /// Empty also if the value is a word, such as "auto".
  [[nodiscard]] std::optional<double> find_number(const std::string& key) const;
  [[nodiscard]] bool is(const std::string& key, const std::string& word) const { return find(key) == Value(word); }

  // These throw InputError if the key has no value.
  [[nodiscard]] bool flag(const std::string& key) const;
  [[nodiscard]] double number(const std::string& key) const;
  [[nodiscard]] Count integer(const std::string& key) const { return static_cast<Count>(number(key)); }
  [[nodiscard]] std::string text(const std::string& key) const;
  /// Of names or paths. A lone path makes a list of one.
  [[nodiscard]] std::vector<std::string> names(const std::string& key) const;
  [[nodiscard]] std::vector<double> numbers(const std::string& key) const;
  /// Of a size or a partition.
  [[nodiscard]] std::vector<Count> counts(const std::string& key) const;
  /// For an enumeration that is in the order of the setting's words.
  template <class Enum>
  [[nodiscard]] Enum choice(const std::string& key) const {
    return static_cast<Enum>(word_index(key));
  }

  /// "gyre.toml:14: KEY", to start a message with.
  [[nodiscard]] std::string where(const std::string& key) const;
  template <class... Args>
  [[nodiscard]] InputError error(const std::string& key, fmt::format_string<Args...> message, Args&&... args) const {
    InputError error(where(key) + " " + fmt::format(message, std::forward<Args>(args)...));
    return error;
  }

 private:
  [[nodiscard]] Value required(const std::string& key) const;
  [[nodiscard]] std::size_t word_index(const std::string& key) const;

  std::map<std::string, Entry> entries_;
};

/// "grid" for "grid.size", and "" for "base".
std::string table_of(const std::string& key);

}  // namespace ocean
