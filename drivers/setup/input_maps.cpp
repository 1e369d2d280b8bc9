#include "drivers/setup/input_maps.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "drivers/input/cf/contents.hpp"
#include "drivers/input/paths.hpp"
#include "drivers/setup/atmosphere.hpp"
#include "drivers/setup/physics.hpp"
#include "drivers/setup/quantity.hpp"

namespace ocean {
namespace {

constexpr std::array surface_fluxes{"surface.stress_x", "surface.stress_y", "surface.heat_flux",
                                    "surface.freshwater_flux"};

/// A dated map, in one of the files.
struct Part {
  const FileSummary* file;
  const FileSummary::Map* map;
  Interval dates;
};

std::optional<Part> part_in(const FileSummary& file, const std::string& name) {
  const FileSummary::Map* map = file.find(name);
  return map != nullptr && map->dates ? std::optional(Part{&file, map, *map->dates}) : std::nullopt;
}

/// Whether the map of a file that was given earlier belongs to a series. Otherwise the series replaces it.
bool belongs_to(const Part& part, const std::vector<Part>& series) {
  const Part& last = series.front();
  if (part.map->shape != last.map->shape || !share_days(part.map->calendar, last.map->calendar)) return false;
  const auto holds = [&](const Part& other) {
    return other.dates.begin <= part.dates.begin && part.dates.end <= other.dates.end;
  };
  const auto is_near = [&](const Part& other) {
    return std::max(part.dates.begin - other.dates.end, other.dates.begin - part.dates.end) < 400 * seconds_per_day;
  };
  // A file with other variables that lies years away is another product.
  return std::ranges::none_of(series, holds) &&
         (part.file->variables == last.file->variables || std::ranges::any_of(series, is_near));
}

class Adoption {
 public:
  Adoption(const std::vector<FileSummary>& files, Settings& settings) : files_(files), settings_(settings) {}

  std::set<std::filesystem::path> run() {
    for (const Recognised& known : recognised()) name_variable_of_file(known);
    const bool had_atmosphere = settings_.given("atmosphere.temperature");
    const bool takes_weather = wants_weather();
    for (const std::string& field : field_names(settings_)) adopt_from_stream(field);
    for (const Recognised& known : recognised()) {
      if (!known.is_weather() || takes_weather) adopt_last(known);
    }
    if (!had_atmosphere && settings_.given("atmosphere.temperature")) drop_fluxes_of_case();
    list_named_series();
    std::erase_if(continued_, [&](const std::filesystem::path& path) { return last_of_series_.contains(path); });
    return continued_;
  }

 private:
  /// Whether neither the user nor another file has given a setting its source.
  [[nodiscard]] bool is_open(const std::string& key) const {
    const auto is_left = [&](const std::string& given) {
      return settings_.provenance(given).origin <= Origin::built_in_case;
    };
    const auto has_source = [&](const std::string& source) {
      return settings_.entries().contains(source) ? !is_left(source)
                                                  : !is_left(source + ".variable") || !is_left(source + ".file");
    };
    const auto is_rival_given = [&](std::string_view rival) {
      return has_source(fmt::format("{}.{}", table_of(key), rival));
    };
    return !has_source(key) && std::ranges::none_of(find_setting(key)->rivals, is_rival_given);
  }

  /// A file of ERA5 may be given for a flux alone, so the weather in it does not start an atmosphere beside that flux.
  [[nodiscard]] bool wants_weather() const {
    if (has_atmosphere(settings_)) return true;
    if (!settings_.is("atmosphere.enabled", "auto")) return false;
    const Recognised& temperature = *std::ranges::find(recognised(), "atmosphere.temperature", &Recognised::key);
    const auto is_users = [&](const char* key) { return !is_open(key) && !settings_.is(key, "none"); };
    return std::ranges::none_of(surface_fluxes, is_users) &&
           std::ranges::any_of(files_, [&](const FileSummary& file) { return temperature.is_offered_by(file); });
  }

  /// The atmosphere works out what a built-in case would otherwise add to it.
  void drop_fluxes_of_case() {
    for (const char* key : surface_fluxes) settings_.clear(key, Origin::input_grid);
    if (settings_.provenance("fields.T.restoring").origin == Origin::built_in_case) {
      settings_.clear("fields.T.restoring", Origin::input_grid);
    }
  }

  /// For a setting that gives a file and no variable.
  void name_variable_of_file(const Recognised& known) {
    if (!settings_.given(known.key + ".file") || settings_.given(known.key + ".variable")) return;
    const auto file = netcdf::File::open(expand_globs(settings_.names(known.key + ".file")).front());
    if (const auto name = known.find_in({file, maps_in(file)})) {
      settings_.set(known.key + ".variable", *name, settings_.provenance(known.key + ".file"));
    }
  }

  /// The files that continue a variable up to this one, in the order given.
  std::vector<std::string> series_until(const FileSummary& last, const std::string& name) {
    last_of_series_.insert(last.path);
    const auto own = part_in(last, name);
    if (!own) return {absolute(last.path).string()};
    std::vector series{*own};
    for (auto earlier = files_.rend() - (&last - files_.data()); earlier != files_.rend(); ++earlier) {
      const auto part = part_in(*earlier, name);
      if (!part || !belongs_to(*part, series)) continue;
      series.push_back(*part);
      continued_.insert(earlier->path);
    }
    std::vector<std::string> paths(series.size());
    std::ranges::transform(series, paths.rbegin(), [](const Part& part) { return absolute(part.file->path).string(); });
    return paths;
  }

  void adopt(const FileSummary& file, const std::string& name, const std::string& key) {
    const std::vector<std::string> series = series_until(file, name);
    settings_.clear(key, Origin::input_grid);
    adopt_variable(series.size() == 1 ? Value(series.front()) : Value(series), name, key, settings_);
  }

  /// Our own streams give tracers that have no standard name.
  void adopt_from_stream(const std::string& field) {
    const std::string key = "fields." + field + ".initial";
    if (std::ranges::count(recognised(), key, &Recognised::key) > 0) return;
    for (const FileSummary& file : std::ranges::reverse_view(files_)) {
      if (file.is_stream && file.find(field) != nullptr && is_open(key)) adopt(file, field, key);
    }
  }

  [[nodiscard]] bool is_named_elsewhere(const std::string& name, const std::string& key) const {
    return std::ranges::any_of(settings_.entries(), [&](const auto& entry) {
      return entry.first.ends_with(".variable") && table_of(entry.first) != key && entry.second.value == Value(name);
    });
  }

  /// A total of precipitation has its snow in it.
  [[nodiscard]] bool lacks_snow() const {
    const std::string key = "atmosphere.precipitation.variable";
    if (!settings_.given(key)) return false;
    const auto is_rain = [&](const FileSummary& file) {
      const FileSummary::Map* map = file.find(settings_.text(key));
      return map != nullptr && is_rain_alone(*map);
    };
    return is_rain_alone({settings_.text(key)}) || std::ranges::any_of(files_, is_rain);
  }

  /// From the last file that has either a map for the setting or the variable that the built-in case names.
  void adopt_last(const Recognised& known) {
    const std::string& key = known.key;
    if (std::ranges::count(field_names(settings_), known.field) == 0 || !is_open(key)) return;
    if (key == "atmosphere.snowfall" && !lacks_snow()) return;
    const auto holds_named = [&](const FileSummary& file) {
      return settings_.given(key + ".variable") && file.holds(settings_.text(key + ".variable"));
    };
    for (const FileSummary& file : std::ranges::reverse_view(files_)) {
      // A relief map is given for the bottom alone, so it wins wherever it stands.
      if (key == bottom_key && file.relief && !holds_named(file)) return adopt(file, *file.relief, key);
    }
    const bool is_found = std::ranges::any_of(files_, holds_named);
    for (const FileSummary& file : std::ranges::reverse_view(files_)) {
      if (holds_named(file)) return;
      const auto name = known.find_in(file);
      if (!name || is_named_elsewhere(*name, key)) continue;
      // A map of the surface does not replace a state that has levels.
      if (is_found && key.ends_with(".initial") && known.field != "eta" && !file.find(*name)->has_depth) continue;
      return adopt(file, *name, key);
    }
  }

  void list_named_series() {
    std::vector<std::string> keys;
    for (const auto& entry : settings_.entries()) {
      if (entry.first.ends_with(".variable") && !settings_.given(table_of(entry.first) + ".file"))
        keys.push_back(entry.first);
    }
    for (const std::string& key : keys) {
      const std::string name = settings_.text(key);
      const auto last =
          std::find_if(files_.rbegin(), files_.rend(), [&](const FileSummary& file) { return file.holds(name); });
      const std::vector<std::string> series =
          last == files_.rend() ? std::vector<std::string>() : series_until(*last, name);
      if (series.size() > 1) settings_.set(table_of(key) + ".file", series, settings_.provenance(key));
    }
  }

  const std::vector<FileSummary>& files_;
  Settings& settings_;
  std::set<std::filesystem::path> continued_;
  std::set<std::filesystem::path> last_of_series_;
};

}  // namespace

void adopt_variable(const Value& files, const std::string& name, const std::string& key, Settings& settings) {
  const Provenance from{Origin::input_field, "--input"};
  if (settings.provenance(key + ".variable").origin > from.origin) return;
  settings.set(key + ".variable", name, from);
  settings.set(key + ".file", files, from);
}

std::set<std::filesystem::path> adopt_maps(const std::vector<FileSummary>& files, Settings& settings) {
  return Adoption(files, settings).run();
}

}  // namespace ocean
