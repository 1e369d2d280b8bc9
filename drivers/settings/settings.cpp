#include "drivers/settings/settings.hpp"

#include <algorithm>
#include <stdexcept>

#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

/// The entries for a key and for the keys under it. They are adjacent, since '.' sorts before all that names hold.
template <class Entries>
auto entries_under(Entries& entries, const std::string& key) {
  return std::pair{entries.lower_bound(key), entries.lower_bound(key + '/')};
}

/// The keys that cannot have a value beside this one.
std::vector<std::string> rivals_of(const Setting& setting, const std::string& key) {
  std::vector<std::string> rivals;
  rivals.reserve(setting.rivals.size());
  for (const std::string_view name : setting.rivals) rivals.push_back(fmt::format("{}.{}", table_of(key), name));
  return rivals;
}

const Setting& row_of(const std::string& key) {
  if (const Setting* setting = find_setting(key)) return *setting;
  throw std::logic_error(key + " is not in the table of settings");
}

std::string located(const Provenance& from, const std::string& key) {
  return fmt::format("{}{}{:.200}", from.where, from.where.empty() ? "" : ": ", key);
}

InputError error_at(const Provenance& from, const std::string& key, const std::string& message) {
  InputError error(located(from, key) + " " + message);
  return error;
}

}  // namespace

std::string table_of(const std::string& key) {
  const std::size_t dot = key.rfind('.');
  return dot == std::string::npos ? "" : key.substr(0, dot);
}

void Settings::set(const std::string& key, const Value& value, const Provenance& from) {
  const Setting* setting = find_setting(key);
  if (setting == nullptr) throw error_at(from, key, "is not a setting. " + advice_on_key(key));
  Value stored;
  try {
    stored = checked(*setting, value);
  } catch (const InputError& problem) {
    throw error_at(from, key, problem.what());
  }

  // A source is a value or a table of options, so each displaces the other.
  const bool is_option = setting->is_source_option();
  const std::string source = is_option ? table_of(key) : key;
  const auto rivals = rivals_of(is_option ? row_of(source) : *setting, source);
  if (provenance(key).origin > from.origin) return;
  if (is_option && entries_.contains(source) && provenance(source).origin > from.origin) return;
  for (const std::string& rival : rivals) {
    if (provenance(rival).origin > from.origin) return;
    if (provenance(rival).origin == from.origin) throw error_at(from, key, "cannot be given with " + rival + ".");
  }
  for (const std::string& rival : rivals) clear(rival, from.origin);
  if (is_option && key.ends_with(".variable") && entries_.contains(key) && entries_.at(key).value != stored) {
    // What an earlier origin said of its variable, such as its sign, does not hold for another one.
    auto file = entries_.extract(source + ".file");
    clear(source, from.origin);
    if (file) entries_.insert(std::move(file));
  }
  entries_.erase(source);
  const auto [first, last] = entries_under(entries_, key);
  entries_.erase(first, last);
  entries_[key] = {stored, from};
}

void Settings::clear(const std::string& key, Origin origin) {
  for (auto [entry, last] = entries_under(entries_, key); entry != last;) {
    entry = entry->second.from.origin < origin ? entries_.erase(entry) : std::next(entry);
  }
}

Provenance Settings::provenance(const std::string& key) const {
  Provenance latest;
  for (auto [entry, last] = entries_under(entries_, key); entry != last; ++entry) {
    if (entry->second.from.origin > latest.origin) latest = entry->second.from;
  }
  return latest;
}

bool Settings::departs(const std::string& key) const {
  const auto [first, last] = entries_under(entries_, key);
  return std::any_of(first, last, [](const auto& entry) { return Settings().find(entry.first) != entry.second.value; });
}

std::vector<std::string> Settings::names_under(const std::string& key) const {
  std::vector<std::string> names;
  for (auto [entry, last] = entries_under(entries_, key); entry != last; ++entry) {
    if (entry->first == key) continue;
    const std::string name = split(entry->first.substr(key.size() + 1), '.').front();
    if (names.empty() || names.back() != name) names.push_back(name);
  }
  return names;
}

std::optional<Value> Settings::find(const std::string& key) const {
  if (const auto entry = entries_.find(key); entry != entries_.end()) return entry->second.value;
  const Setting& setting = row_of(key);
  const auto rivals = rivals_of(setting, key);
  const bool displaced = given(key) || std::any_of(rivals.begin(), rivals.end(), [&](auto& r) { return given(r); });
  if (setting.fallback.empty() || displaced) return std::nullopt;
  return checked(setting, std::string(setting.fallback));
}

std::optional<double> Settings::find_number(const std::string& key) const {
  const auto value = find(key);
  if (value && std::holds_alternative<double>(*value)) return std::get<double>(*value);
  return std::nullopt;
}

Value Settings::required(const std::string& key) const {
  if (auto value = find(key)) return *value;
  throw error_at(provenance(table_of(key)), key, "is needed, but is not given.");
}

bool Settings::flag(const std::string& key) const { return std::get<bool>(required(key)); }
double Settings::number(const std::string& key) const { return std::get<double>(required(key)); }
std::string Settings::text(const std::string& key) const { return std::get<std::string>(required(key)); }

std::vector<std::string> Settings::names(const std::string& key) const {
  const Value value = required(key);
  if (const auto* lone = std::get_if<std::string>(&value)) return {*lone};
  return std::get<std::vector<std::string>>(value);
}

std::vector<double> Settings::numbers(const std::string& key) const {
  return std::get<std::vector<double>>(required(key));
}

std::vector<Count> Settings::counts(const std::string& key) const {
  const std::vector<double> counts = parse_counts(text(key)).value();
  return {counts.begin(), counts.end()};
}

std::size_t Settings::word_index(const std::string& key) const {
  const auto& words = row_of(key).words;
  return static_cast<std::size_t>(std::find(words.begin(), words.end(), text(key)) - words.begin());
}

std::string Settings::where(const std::string& key) const { return located(provenance(key), key); }

}  // namespace ocean
