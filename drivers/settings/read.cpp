#include "drivers/settings/read.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

constexpr std::uintmax_t largest_file = 1 << 20;

/// Puts a TOML document into the settings. An array of tables becomes tables named 1, 2 and so on.
struct Reader {
  Settings& settings;
  Origin origin;
  std::string name;
  std::filesystem::path folder;

  void read(const std::string& key, const toml::node& node) const {
    const auto* array = node.as_array();
    const std::string prefix = key.empty() ? "" : key + ".";
    if (const auto* table = node.as_table()) {
      if (find_setting(key) != nullptr) settings.clear(key, origin);
      for (const auto& [child, value] : *table) read(prefix + std::string(child.str()), value);
    } else if (array != nullptr && array->is_array_of_tables()) {
      settings.clear(key, origin);
      for (std::size_t n = 0; n < array->size(); ++n) read(prefix + std::to_string(n + 1), (*array)[n]);
    } else {
      const bool has_lines = origin != Origin::command_line;
      const Provenance from{origin, has_lines ? fmt::format("{}:{}", name, node.source().begin.line) : name};
      set(key, value_of(node, from), from);
    }
  }

  void set(const std::string& key, Value value, const Provenance& from) const {
    const Setting* setting = find_setting(key);
    // A shell leaves [a.nc,b.nc] of ["a.nc","b.nc"].
    if (const auto* text = std::get_if<std::string>(&value);
        text && setting && setting->type == ValueType::paths && text->starts_with('[') && text->ends_with(']')) {
      std::vector<std::string> list = split(text->substr(1, text->size() - 2), ',');
      for (std::string& path : list) path = std::string(trimmed(path));
      value = list;
    }
    const auto make_absolute = [&](std::string& path) {
      if (path.empty()) throw InputError(fmt::format("{}: {} is empty, but must name a file.", from.where, key));
      path = std::filesystem::absolute(folder / path).lexically_normal();
    };
    if (setting != nullptr && (setting->type == ValueType::path || setting->type == ValueType::paths)) {
      if (auto* path = std::get_if<std::string>(&value)) make_absolute(*path);
      if (auto* list = std::get_if<std::vector<std::string>>(&value)) std::ranges::for_each(*list, make_absolute);
    }
    settings.set(key, value, from);
  }

  static Value value_of(const toml::node& node, const Provenance& from) {
    if (node.is_boolean()) return node.ref<bool>();
    if (node.is_integer()) return static_cast<double>(node.ref<std::int64_t>());
    if (node.is_floating_point()) return node.ref<double>();
    if (node.is_string()) return node.ref<std::string>();
    if (const auto* array = node.as_array()) {
      std::vector<double> numbers;
      std::vector<std::string> words;
      for (const toml::node& item : *array) {
        if (item.is_number()) numbers.push_back(std::get<double>(value_of(item, from)));
        if (item.is_string()) words.push_back(item.ref<std::string>());
      }
      if (numbers.size() == array->size()) return numbers;
      if (words.size() == array->size()) return words;
      throw InputError(from.where + ": a list must hold only numbers or only text.");
    }
    std::ostringstream date;  // or time of day: all that TOML has besides
    node.visit([&](const auto& value) { date << value; });
    return date.str();
  }
};

/// toml++ recurses once for each part of a dotted key, and sets no limit on them.
toml::table parse_toml(std::string_view text, const std::string& name) {
  constexpr int most_dots = 4096;  // far above the decimal points in a list of faces
  for (const std::string& line : split(text, '\n')) {
    if (std::ranges::count(line, '.') <= most_dots) continue;
    throw InputError(fmt::format("{}: a line has more than {} dots, which is the limit.", name, most_dots));
  }
  return toml::parse(text);
}

const BuiltInCase* find_case(std::string_view name) {
  for (const BuiltInCase& known : built_in_cases()) {
    if (simplified(known.name) == simplified(name) && name.find_first_of("./") == std::string_view::npos) return &known;
  }
  return nullptr;
}

std::string case_advice(std::string_view name) {
  std::vector<std::string> names;
  for (const BuiltInCase& known : built_in_cases()) names.emplace_back(known.name);
  return fmt::format("The built-in cases are {}.{}", fmt::join(names, ", "), suggestion(name, names));
}

void read_document(const Reader& reader, std::string_view text) {
  toml::table document;
  try {
    document = parse_toml(text, reader.name);
  } catch (const toml::parse_error& error) {
    const auto lines = split(text, '\n');
    const std::size_t line = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
    std::string shown(trimmed(lines[line - 1]).substr(0, 120));
    std::replace_if(
        shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
    throw InputError(
        fmt::format("{}:{}: {}\n    {}\nSettings are TOML in UTF-8: text and durations are in straight "
                    "quotes, numbers have a decimal point and no unit, and comments start with #.",
                    reader.name, line, error.description(), shown));
  }
  if (const auto base = document["base"].value<std::string>()) {
    const BuiltInCase* known = find_case(*base);
    if (known == nullptr) {
      throw InputError(fmt::format("{}:{}: base is \"{}\", but must be a built-in case. {}", reader.name,
                                   document["base"].node()->source().begin.line, *base, case_advice(*base)));
    }
    read_document({reader.settings, Origin::built_in_case, std::string(known->name)}, known->toml);
    reader.settings.clear("description", reader.origin);
    document.erase("base");
  }
  reader.read("", document);
}

bool is_utf8(const std::string& text) try {
  return !toml::parse("text = " + to_toml(text)).empty();
} catch (const toml::parse_error&) {
  return false;
}

}  // namespace

Settings read_settings(const std::string& name_or_path) {
  Settings settings;
  if (const BuiltInCase* known = find_case(name_or_path)) {
    read_document({settings, Origin::built_in_case, std::string(known->name)}, known->toml);
    return settings;
  }
  const std::filesystem::path path = name_or_path;
  if (path.extension() == ".nc") throw InputError(name_or_path + " is not a settings file. Give it with --input.");
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path)) {
    const std::string in_full = name_or_path + ".toml";
    const bool lacks_ending = std::ifstream(in_full).is_open();
    throw InputError(fmt::format("'{}' is neither a built-in case nor a settings file that can be read. {}",
                                 name_or_path,
                                 lacks_ending ? "Did you mean " + in_full + "?" : case_advice(path.stem().string())));
  }
  std::string text(largest_file + 1, '\0');
  text.resize(static_cast<std::size_t>(file.read(text.data(), std::ssize(text)).gcount()));
  if (text.size() > largest_file) throw InputError(name_or_path + ": a settings file has at most 1 MiB.");
  read_document({settings, Origin::settings_file, name_or_path, path.parent_path()}, text);
  if (settings.entries().empty()) throw InputError(name_or_path + ": the file holds no settings.");
  return settings;
}

void read_assignment(Settings& settings, const std::string& assignment, const std::string& option) {
  // Settings are written back as TOML, which holds nothing else.
  if (!is_utf8(assignment)) throw InputError(fmt::format("{} {} is not text in UTF-8.", option, assignment));
  const std::size_t equals = assignment.find('=');
  const std::string key(trimmed(assignment.substr(0, equals)));
  if (equals == std::string::npos || key.empty())
    throw InputError(fmt::format("{} needs KEY=VALUE, not '{}'.", option, assignment));
  const std::string value(trimmed(assignment.substr(equals + 1)));
  if (key == "base") throw InputError(option + ": base belongs in a settings file. Name the case instead.");

  const Reader reader{settings, Origin::command_line, option};
  // Bare numbers and flags stay text, which `checked` reads by the setting's type.
  if (value.find_first_of("[{\"'") == 0) {
    try {
      const toml::table document = parse_toml("value = " + value, option);
      if (document.size() == 1) return reader.read(key, *document.get("value"));
    } catch (const toml::parse_error& error) {
      if (value.starts_with('{')) throw InputError(fmt::format("{}: {}: {}", option, key, error.description()));
    }
  }
  reader.set(key, value, {Origin::command_line, option});
}

}  // namespace ocean
