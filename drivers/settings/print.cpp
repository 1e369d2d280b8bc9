#include "drivers/settings/print.hpp"

#include <algorithm>
#include <utility>

#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

std::string comment(const Setting& setting) {
  constexpr std::size_t width = 100;
  std::string text(setting.meaning);
  if (!setting.unit.empty()) text += setting.unit.front() == '[' ? " " : " Unit: ";
  text += setting.unit;
  if (!setting.words.empty()) text += fmt::format(" Takes {}.", describe_type(setting));
  std::string lines;
  std::string line = "#";
  for (const std::string& word : split(text, ' ')) {
    if (line.size() + word.size() >= width) lines += std::exchange(line, "#") + "\n";
    line += " " + word;
  }
  return lines + line + "\n";
}

/// The keys to print: those without a placeholder in the order of the table, each with the options given under it,
/// then the other keys that were given, table by table.
std::vector<std::string> keys_in_order(const Settings& settings) {
  std::vector<std::string> keys;
  for (const Setting& setting : settings_table()) {
    if (setting.key.find('<') == std::string_view::npos && setting.key != "base") keys.emplace_back(setting.key);
  }
  const auto fixed_keys = std::ssize(keys);
  for (const auto& entry : settings.entries()) {
    const bool is_option = find_setting(entry.first)->is_source_option();
    const std::string key = is_option ? table_of(entry.first) : entry.first;
    if (find_setting(key)->key != key && keys.back() != key) keys.push_back(key);
  }
  // TOML opens a table once.
  std::map<std::string, std::size_t> rank;
  std::stable_sort(keys.begin() + fixed_keys, keys.end(), [](auto& a, auto& b) { return table_of(a) < table_of(b); });
  for (const std::string& key : keys) rank.emplace(table_of(key), rank.size());
  std::stable_sort(keys.begin(), keys.end(), [&](auto& a, auto& b) { return rank[table_of(a)] < rank[table_of(b)]; });
  return keys;
}

/// Empty if the key has no value.
std::string value_text(const Settings& settings, const std::string& key) {
  if (const auto value = settings.find(key)) return to_toml(*value);
  std::string options;
  for (const std::string& name : settings.names_under(key)) {
    const std::string value = value_text(settings, fmt::format("{}.{}", key, name));
    options += fmt::format("{}{} = {}", options.empty() ? "" : ", ", name, value);
  }
  return options.empty() ? "" : "{ " + options + " }";
}

}  // namespace

std::string to_toml(const Settings& settings, Comments comments) {
  std::string text;
  std::string table;
  for (const std::string& key : keys_in_order(settings)) {
    const std::string value = value_text(settings, key);
    if (value.empty() && comments == Comments::none) continue;
    if (std::exchange(table, table_of(key)) != table_of(key)) text += fmt::format("\n[{}]\n", table);
    if (comments == Comments::meanings) text += comment(*find_setting(key));
    const std::string name = split(key, '.').back();
    text += value.empty() ? fmt::format("# {} =\n", name) : fmt::format("{} = {}\n", name, value);
  }
  return text;
}

std::string reference_page() {
  std::string page =
      "# Every setting\n\n"
      "`ocean-sim config --reference` writes this page from the program's table of settings.\n"
      "[Settings](settings.md) explains files, formulas, variables and signs. `[field]` is the unit of the field.\n";
  std::optional<std::string> section;
  for (const Setting& setting : settings_table()) {
    const auto parts = split(setting.key, '.');
    if (const std::string first = parts.size() > 1 ? parts.front() : ""; first != section) {
      section = first;
      if (!first.empty()) page += fmt::format("\n## `{}`\n", first);
      page += "\n| Key | Takes | Unit | Default | Meaning |\n| --- | --- | --- | --- | --- |\n";
    }
    const std::string fallback = setting.fallback.empty() ? "" : fmt::format("`{}`", setting.fallback);
    std::string meaning;
    for (const char c : setting.meaning) meaning += c == '*' || c == '|' ? std::string{'\\', c} : std::string(1, c);
    page += fmt::format("| `{}` | {} | {} | {} | {} |\n", setting.key, describe_type(setting), setting.unit, fallback,
                        meaning);
  }
  return page;
}

}  // namespace ocean
