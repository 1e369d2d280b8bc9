#include "drivers/output/streams/stream_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "drivers/output/streams/region.hpp"
#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

/// Names that the model lacks lapse if they are not the user's own, who may have taken a tracer away.
std::vector<StreamVariable> select_variables(const Settings& settings, const std::string& key,
                                             const std::vector<StreamVariable>& known) {
  std::vector<StreamVariable> selected;
  for (const std::string& name : settings.names(key)) {
    const auto is_meant = [&](const StreamVariable& variable) {
      return variable.name == name || variable.budget == name;
    };
    if (std::ranges::none_of(known, is_meant) && settings.provenance(key).origin > Origin::built_in_case) {
      std::vector<std::string> names(known.size());
      std::ranges::transform(known, names.begin(), &StreamVariable::name);
      throw settings.error(key, "has {}, which this run cannot write. Did you mean {}?", name,
                           nearest_word(name, names));
    }
    for (const StreamVariable& variable : known) {
      if (is_meant(variable) && std::ranges::count(selected, variable.name, &StreamVariable::name) == 0) {
        selected.push_back(variable);
      }
    }
  }
  return selected;
}

Box read_cells(const Settings& settings, const std::string& table, const Grid& grid) {
  RegionLimits limits;
  Box cells = grid.nodes(ccc);
  for (const auto& [name, limit] :
       {std::pair{".longitude", &limits.longitude}, {".latitude", &limits.latitude}, {".depth", &limits.depth}}) {
    const std::string key = table + name;
    if (!settings.given(key)) continue;
    *limit = settings.numbers(key);
    if (limit->size() > 2) {
      throw settings.error(key, "has {} numbers, but takes one place or two limits.", limit->size());
    }
    const auto found = cells_within(grid, limits);
    if (!found) throw settings.error(key, "is [{}], where the grid has no cell.", fmt::join(*limit, ", "));
    cells = *found;
  }
  return cells;
}

StreamConfig read_stream(const Settings& settings, const std::string& name, const std::vector<StreamVariable>& known,
                         const Grid& grid) {
  const std::string table = "streams." + name;
  if (name.starts_with("checkpoint")) throw settings.error(table, "needs a name that does not start with checkpoint.");
  StreamConfig stream{.name = name,
                      .variables = select_variables(settings, table + ".fields", known),
                      .cells = read_cells(settings, table, grid),
                      .schedule = read_schedule(settings, table).value(),
                      .mean = settings.flag(table + ".mean"),
                      .precision = settings.choice<Precision>(table + ".precision"),
                      .sgrid = settings.flag(table + ".sgrid")};
  if (stream.mean && std::ranges::count(stream.variables, Reduction::courant, &StreamVariable::reduction) > 0) {
    throw settings.error(table + ".mean",
                         "is true, but the Courant number has no time mean. Put it in another stream.");
  }
  const bool has_budget = std::ranges::any_of(
      stream.variables, [](const StreamVariable& v) { return v.probe.kind == Probe::Kind::budget; });
  const bool has_totals = std::ranges::count(stream.variables, Reduction::total, &StreamVariable::reduction) > 0;
  if (has_totals && stream.cells.z.size() < grid.nz()) {
    throw settings.error(table + ".depth", "cannot limit a total, which is over whole columns. Use another stream.");
  }
  if (has_budget && (stream.cells.x.size() < grid.nx || stream.cells.y.size() < grid.ny)) {
    throw settings.error(table, "has a budget, which closes only for the whole ocean. Use another stream.");
  }
  return stream;
}

void add_usual_streams(Settings& settings, const ModelConfig& config) {
  const Provenance usual{Origin::built_in_case};
  std::vector<std::string> fields{"u", "v", "eta"};
  fields.insert(fields.end(), config.tracers.begin(), config.tracers.end());
  settings.set("streams.surface.fields", fields, usual);
  settings.set("streams.surface.depth", std::vector{0.0}, usual);
  settings.set("streams.series.fields", std::string("volume, heat, salt, kinetic_energy, courant"), usual);
}

}  // namespace

std::optional<Schedule> read_schedule(const Settings& settings, const std::string& table) {
  const std::string key = table + ".every";
  if (const auto steps = settings.find_number(key + "_steps")) return Schedule{*steps, Schedule::Unit::steps};
  if (settings.is(key, "never") || settings.is(key, "auto")) return std::nullopt;
  if (settings.is(key, "month")) return Schedule{1, Schedule::Unit::months};
  if (settings.is(key, "year")) return Schedule{12, Schedule::Unit::months};
  return Schedule{settings.number(key), Schedule::Unit::seconds};
}

std::vector<StreamConfig> read_streams(const Settings& settings, const Model& model) {
  Settings complete = settings;
  const auto lists_fields = [&](const std::string& name) { return settings.given("streams." + name + ".fields"); };
  if (std::ranges::none_of(settings.names_under("streams"), lists_fields)) add_usual_streams(complete, model.config());

  const std::vector<StreamVariable> known = catalogue(model, settings.number("buoyancy.heat_capacity"));
  std::vector<StreamConfig> streams;
  for (const std::string& name : complete.names_under("streams")) {
    StreamConfig stream = read_stream(complete, name, known, model.config().grid);
    if (!stream.variables.empty()) streams.push_back(std::move(stream));
  }
  return streams;
}

}  // namespace ocean
