#include "drivers/output/streams/stream_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/netcdf/file.hpp"
#include "drivers/input/state_file.hpp"
#include "drivers/output/streams/coordinates.hpp"

namespace ocean {
namespace {

const std::string definition_attribute = "ocean_sim_stream";

/// CF's `history`: who wrote the file, and then the run's changes. Nulls follow, which readers drop, so that later
/// changes can be added in place.
std::string history_text(const std::string& first_line, const History& history) {
  return history.changes.empty() ? first_line : first_line + '\n' + history.changes;
}

std::string with_room(const std::string& text) {
  return text + std::string(std::max<std::size_t>(text.size(), 4096), '\0');
}

void define_time(const netcdf::File& file, const StreamConfig& stream, const Epoch& epoch) {
  file.add_dimension({"time", netcdf::unlimited});
  const auto time = file.add_variable("time", {"time"}).attributes();
  time.set("standard_name", "time");
  time.set("long_name", "time");
  time.set("axis", "T");
  time.set("units", "seconds since " + format_date(epoch.start));
  time.set("calendar", calendar_name(epoch.calendar));
  if (!stream.mean) return;
  time.set("bounds", "time_bounds");
  file.add_dimension({"bound", 2});
  static_cast<void>(file.add_variable("time_bounds", {"time", "bound"}));
}

std::vector<std::string> dimensions_of(const StreamVariable& variable) {
  const Probe& probe = variable.probe;
  switch (variable.reduction) {
    case Reduction::none:
      break;
    case Reduction::overturning:
      return {"z_f", "lat_f"};
    case Reduction::barotropic:
      return dimension_names(ffc, false);
    case Reduction::total:
    case Reduction::courant:
      return {};
  }
  return dimension_names(probe.at, probe.has_levels);
}

void define_variable(const netcdf::File& file, const StreamVariable& variable, const StreamConfig& stream,
                     const Grid& grid) {
  std::vector<std::string> dimensions = dimensions_of(variable);
  const bool is_series = dimensions.empty();
  const auto type = is_series || stream.precision == Precision::f64 ? netcdf::Type::f64 : netcdf::Type::f32;
  dimensions.insert(dimensions.begin(), "time");
  const auto attributes = file.add_variable(variable.name, dimensions, type).attributes();
  attributes.set("_FillValue", fill_value, type);
  attributes.set("long_name", variable.long_name);
  if (!variable.standard_name.empty()) attributes.set("standard_name", variable.standard_name);
  attributes.set("units", variable.units);
  attributes.set("cell_methods", stream.mean ? "time: mean" : "time: point");
  if (is_series || variable.reduction == Reduction::overturning) return;
  const Location at = variable.reduction == Reduction::barotropic ? ffc : variable.probe.at;
  place_on_grid(attributes, grid, at);
  if (stream.sgrid) place_on_topology(attributes, at);
}

bool is_on_grid(const StreamConfig& stream) {
  return std::ranges::any_of(stream.variables, [](const auto& variable) { return !dimensions_of(variable).empty(); });
}

void define(const std::filesystem::path& path, const StreamConfig& stream, const Grid& grid,
            const RunDescription& run) {
  const auto file = netcdf::File::create(path, classic_format_for(stream.cells));
  const bool on_grid = is_on_grid(stream);
  const auto attributes = file.attributes();
  attributes.set("Conventions", on_grid && stream.sgrid ? "CF-1.8, SGRID-0.3" : "CF-1.8");
  attributes.set("title", run.title);
  attributes.set("source", "ocean-sim");
  attributes.set("history", with_room(history_text("Written by ocean-sim " + run.setup.revision, run.history)));
  attributes.set("revision", run.setup.revision);
  attributes.set("run_id", run.history.run_id);
  attributes.set("settings", run.setup.settings);
  attributes.set(definition_attribute, definition_of(stream, run.epoch));

  if (on_grid) define_coordinates(file, grid, stream.cells);
  if (on_grid && stream.sgrid) define_topology(file, grid, stream.cells);
  define_time(file, stream, run.epoch);
  for (const StreamVariable& variable : stream.variables) define_variable(file, variable, stream, grid);
  file.end_definitions();
  if (on_grid) write_axes(file, grid, stream.cells);
  file.close();
}

}  // namespace

std::string definition_of(const StreamConfig& stream, const Epoch& epoch) {
  constexpr std::array units{"s", "steps", "months"};
  std::vector<std::string> names;
  names.reserve(stream.variables.size());
  for (const StreamVariable& variable : stream.variables) names.push_back(variable.name);
  const Box& cells = stream.cells;
  return fmt::format("{} of {} in f{} on cells {}:{}, {}:{}, {}:{} every {} {} from {} ({})",
                     stream.mean ? "means" : "snapshots", fmt::join(names, ", "),
                     stream.precision == Precision::f64 ? 64 : 32, cells.x.begin, cells.x.end, cells.y.begin,
                     cells.y.end, cells.z.begin, cells.z.end, stream.schedule.every,
                     units.at(static_cast<std::size_t>(stream.schedule.unit)), format_date(epoch.start),
                     calendar_name(epoch.calendar));
}

OutputFile create_stream_file(const std::filesystem::path& path, const StreamConfig& stream, const Grid& grid,
                              const RunDescription& run, Storage& storage) {
  OutputFile file = storage.open(path, [&] { define(path, stream, grid, run); });
  if (is_on_grid(stream)) write_maps(file, grid, stream.cells, storage);
  return file;
}

void write_history(const std::filesystem::path& path, const History& history) {
  const ClassicFile file(path, ClassicFile::Access::write);
  const std::string found = file.text("history");
  const std::string text = history_text(found.substr(0, found.find('\n')), history);
  if (text == found || file.replace_text("history", text)) return;

  // A longer header moves every record, so that is done in a copy.
  const std::filesystem::path copy = unfinished_name(path);
  std::error_code failure;
  copy_file(path, copy, std::filesystem::copy_options::overwrite_existing, failure);
  if (failure) throw RunError(fmt::format("{}: cannot write: {}.", copy.string(), failure.message()));
  const auto grown = netcdf::File::append(copy);
  grown.redefine();
  grown.attributes().set("history", with_room(text));
  grown.attributes().set("run_id", history.run_id);
  grown.end_definitions();
  grown.close();
  ClassicFile(copy, ClassicFile::Access::write).sync();
  publish(copy, path);
}

Count StreamContents::records_until(double time) const { return std::ranges::upper_bound(times, time) - times.begin(); }

std::optional<StreamContents> read_stream_file(const std::filesystem::path& path) try {
  if (!exists(path)) return std::nullopt;
  const ClassicFile file(path, ClassicFile::Access::read);
  const std::string history = file.text("history");
  const std::size_t line_end = history.find('\n');
  StreamContents found{
      .definition = file.text(definition_attribute),
      .settings = file.text("settings"),
      .history = {file.text("run_id"), line_end == std::string::npos ? "" : history.substr(line_end + 1)}};
  if (found.definition.empty()) throw InputError(path.string() + " is not a stream.");

  // When a node loses power, its storage may have counted records that it never received.
  const netcdf::ClassicHeader& header = file.header();
  const Count stored =
      (static_cast<Count>(file_size(path)) - header.fixed_bytes) / std::max<Count>(header.record_bytes, 1);
  const bool has_bounds = header.variables.contains("time_bounds");
  for (Count record = 0; record < std::min(header.records, stored); ++record) {
    const double time = has_bounds ? file.value("time_bounds", record, 1) : file.value("time", record);
    if (!(time > (found.times.empty() ? -1 : found.times.back()))) break;
    found.times.push_back(time);
  }
  return found;
} catch (const InputError& error) {
  return StreamContents{.problem = error.what()};
}

}  // namespace ocean
