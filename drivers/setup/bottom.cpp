#include "drivers/setup/bottom.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "drivers/input/cf/contents.hpp"
#include "drivers/input/coasts/coasts.hpp"
#include "drivers/input/coasts/relief.hpp"
#include "drivers/input/derived.hpp"
#include "drivers/input/regrid/stencil.hpp"
#include "drivers/setup/physics.hpp"
#include "drivers/setup/surveys.hpp"

namespace ocean {
namespace {

const Quantity bottom_quantity{
    .key = bottom_key, .units = "m", .has_levels = false, .may_vary_in_time = false, .positive = "up"};

/// A bottom before its coasts are shaped.
struct Relief {
  SharedSource heights;
  bool is_regridded = false;
  std::shared_ptr<Isthmuses> isthmuses;
};

/// Null if the checkpoint holds none for a grid of this size.
SharedSource stored_bottom(const Resumed& resumed, const Grid& grid) {
  const auto variable = netcdf::File::open(resumed.checkpoint).find("bottom_height");
  const auto dimensions = variable ? variable->dimensions() : std::vector<netcdf::Dimension>();
  if (dimensions.size() != 3 || dimensions[1].size != grid.ny || dimensions[2].size != grid.nx) return nullptr;
  return std::make_shared<PatchedMap>(grid, [stored = variable.value()](const Box& box, std::span<double> heights) {
    stored.read_unpacked({box.z, box.y, box.x}, heights);
    std::ranges::replace_if(
        heights, [](double height) { return std::isnan(height); }, 0);
  });
}

/// A stored bottom has its coasts already, so other settings for them would have no effect.
void require_same_coasts(const Resumed& resumed) {
  for (const std::string& change : resumed.changes) {
    for (const char* key : {"grid.straits.", "grid.basins ", "grid.minimum_depth "}) {
      if (!change.starts_with(key)) continue;
      throw InputError(fmt::format("{}, but a run from {} keeps its bottom. {}", change, resumed.checkpoint.string(),
                                   way_to_another_grid));
    }
  }
}

/// A map that does not say which way is up is taken for heights, unless that would be likely to swap land and sea.
void require_heights(const Settings& settings, const Variables::Map& map) {
  const netcdf::Variable& variable = map.series->first().variable;
  const auto direction = direction_by_names(variable);
  if (map.reading.has_stated_sign || direction == "up") return;
  // Most of a relief is usually sea, and the sea is deeper than the land is high.
  const auto [above, below] = sample_hypsometry(*map.series);
  const double share = above.points / std::max(above.points + below.points, 1.0);
  if (direction == "down" ? share <= 0.4 && above.mean <= below.mean : share <= 0.6) return;
  throw settings.error(std::string(bottom_key) + ".positive",
                       R"(must be set, since {:.0f}% of {} is positive and the file does not say which way that is: )"
                       R"("down" for depths, or "up" for heights.)",
                       100 * share, variable.where());
}

Relief relief_from_map(const Variables::Map& map, const Grid& grid) {
  if (map.series->axes().height || map.series->time()) {
    throw InputError(
        fmt::format("{} varies with depth or time, which a bottom cannot.", map.series->first().variable.where()));
  }
  const SharedSource means = mean_relief(map.series, map.file_grid, grid);
  if (is_on_grid(map.series->axes(), grid)) return {means};
  return {means, true, std::make_shared<Isthmuses>(*map.series, map.file_grid, grid)};
}

/// The initial field whose missing values give the land, if there is one.
std::optional<Quantity> masked_field(const Settings& settings, Variables& variables) {
  for (const auto& [tracer, units] : {std::pair{"T", "degC"}, {"S", "g kg-1"}, {"b", "m s-2"}}) {
    Quantity initial{.key = fmt::format("fields.{}.initial", tracer), .units = units, .may_vary_in_time = false};
    if (std::ranges::count(buoyancy_tracers(settings), tracer) == 0 || !variables.is_named(initial.key)) continue;
    if (variables.is_missing(initial.key) || variables.is_state(initial.key)) continue;
    const MapSeries& series = *variables.map(initial).series;
    if (series.axes().height && series.plane(0, 0).has_gaps()) return initial;
  }
  return std::nullopt;
}

SharedSource refusing_nan(SharedSource formula, const std::string& where) {
  return derived({std::move(formula)}, [where](const PartValues& part) {
    const auto found = std::ranges::find_if(part.first, [](double height) { return std::isnan(height); });
    if (found == part.first.end()) return;
    const Count n = found - part.first.begin();
    const Box& box = part.box;
    const Position place =
        part.grid.position(ccc, box.x.begin + n % box.x.size(), box.y.begin + n / box.x.size() % box.y.size());
    throw InputError(fmt::format("{} is not a number at longitude {:.2f}, latitude {:.2f}. For land, give 0.", where,
                                 place.longitude, place.latitude));
  });
}

/// Such as "7W 36N".
std::string describe(Position place) {
  const double east = std::remainder(place.longitude, 360);
  return fmt::format("{:.0f}{} {:.0f}{}", std::abs(east), east < 0 ? 'W' : 'E', std::abs(place.latitude),
                     place.latitude < 0 ? 'S' : 'N');
}

std::map<Count, double> straits_of(const Settings& settings, const Grid& grid, InputNotes& notes) {
  std::map<Count, double> depths;
  for (const std::string& name : settings.names_under("grid.straits")) {
    const std::string table = "grid.straits." + name;
    const auto end = [&](const std::string& key) {
      const std::vector<double> place = settings.numbers(key);
      if (place.size() != 2 || std::abs(place[1]) > 90) {
        throw settings.error(key, "is {}, but must be [longitude, latitude], in that order.", place);
      }
      return Position{place[0], place[1]};
    };
    const Position from = end(table + ".from");
    const Position to = end(table + ".to");
    const std::vector<Count> columns = columns_between(grid, from, to);
    const double depth = settings.number(table + ".depth");
    if (columns.empty()) throw settings.error(table, "has an end outside the grid.");
    if (depth > 0 && grid.floor_level(-depth) == grid.nz()) {
      throw settings.error(table + ".depth", "is {}, but water needs more than the {:.4g} m of the top level's centre.",
                           depth, -grid.z(ccc, grid.nz() - 1));
    }
    for (const Count column : columns) depths[column] = depth;
    notes.add(bottom_key, fmt::format("{} {} along {} columns from {} to {}", name,
                                      depth == 0 ? "closed" : fmt::format("opened to {:g} m", depth), columns.size(),
                                      describe(from), describe(to)));
  }
  return depths;
}

std::string describe(const std::vector<Lake>& lakes) {
  constexpr std::size_t most_listed = 6;
  std::vector<Lake> largest = lakes;
  std::ranges::stable_sort(largest, std::greater{}, &Lake::area);
  std::vector<std::string> listed;
  for (const auto& [columns, area, middle] : std::span(largest).first(std::min(lakes.size(), most_listed))) {
    listed.push_back(fmt::format("{:.0f} km2 at {}", area / 1e6, describe(middle)));
  }
  return fmt::format("{} removed, which grid.basins or grid.straits would keep: {}{}",
                     lakes.size() == 1 ? "1 sea or lake" : fmt::format("{} seas and lakes", lakes.size()),
                     fmt::join(listed, ", "), lakes.size() > most_listed ? " and smaller ones" : "");
}

SharedSource with_coasts(const Relief& relief, const Settings& settings, const Grid& grid, InputNotes& notes,
                         const Communicator& world) {
  const double usual_minimum = relief.is_regridded ? std::min(10.0, grid.depth() / 100) : 0;
  Coasts coasts{relief.isthmuses, settings.find_number("grid.minimum_depth").value_or(usual_minimum),
                straits_of(settings, grid, notes)};
  if (relief.is_regridded) coasts.basins = settings.integer("grid.basins");
  const ShapedBottom shaped = shape_coasts(relief.heights, coasts, grid, world);
  if (shaped.isthmus_columns > 0) {
    notes.add(bottom_key, fmt::format("{} columns kept as land that parts two seas", shaped.isthmus_columns));
  }
  if (shaped.shallow_columns > 0 || (!coasts.basins && coasts.minimum_depth > 0)) {
    notes.add(bottom_key,
              fmt::format("{}columns shallower than {:g} m made land",
                          coasts.basins ? fmt::format("{} ", shaped.shallow_columns) : "", coasts.minimum_depth));
  }
  if (!shaped.lakes.empty()) notes.add(bottom_key, describe(shaped.lakes));
  return shaped.heights;
}

void note_cut_off(const SeaFloor& floor, InputNotes& notes, const Communicator& world) {
  const auto [share, deepest] = cut_off_floor(floor, world);
  if (share == 0) return;
  notes.add(bottom_key,
            fmt::format("{:.2g}% of the floor is cut off at the grid's depth of {:g} m, and it reaches {:.0f} m",
                        std::min(100 * share, 99.0), floor.grid.depth(), deepest));
}

}  // namespace

SharedSource resolve_bottom(const Settings& settings, const std::optional<Resumed>& resumed, const Grid& grid,
                            Sources& sources, const Communicator& world) {
  Variables& variables = sources.variables();
  InputNotes& notes = sources.notes();
  const bool is_lacking =
      !settings.given(bottom_key) ||
      (settings.provenance(bottom_key).origin == Origin::built_in_case && variables.is_missing(bottom_key));
  const auto mask = is_lacking ? masked_field(settings, variables) : std::nullopt;
  if (!mask && (!variables.is_named(bottom_key) || variables.is_state(bottom_key))) {
    SharedSource given = sources.make(bottom_quantity);
    if (given && !variables.is_named(bottom_key) && !resumed) given = refusing_nan(given, settings.where(bottom_key));
    return with_coasts({given}, settings, grid, notes, world);
  }

  if (SharedSource stored = resumed ? stored_bottom(*resumed, grid) : nullptr) {
    require_same_coasts(resumed.value());
    notes.add(bottom_key, "a run keeps its bottom, so the checkpoint's is used");
    return stored;
  }
  const Variables::Map& map = variables.map(mask.value_or(bottom_quantity));
  const Relief relief =
      mask ? Relief{bottom_from_mask(*map.series, map.file_grid, grid, world), !is_on_grid(map.series->axes(), grid)}
           : relief_from_map(map, grid);
  if (resumed) {
    // A checkpoint without a bottom is from a run that took the cells' means and removed the lakes, and did no more.
    const Coasts lakes_only{.basins =
                                relief.is_regridded ? std::optional(settings.integer("grid.basins")) : std::nullopt};
    SharedSource plain = mask ? nullptr : shape_coasts(relief.heights, lakes_only, grid, world).heights;
    if (bottom_checksum({grid, plain}, world) == resumed->bottom_checksum) {
      notes.add(bottom_key, "made as it was when the run began");
      return plain;
    }
  }
  if (mask) {
    notes.add(bottom_key, "the land is where " + mask->key + " has no values");
  } else {
    require_heights(settings, map);
  }
  SharedSource bottom = with_coasts(relief, settings, grid, notes, world);
  note_cut_off({grid, bottom}, notes, world);
  return bottom;
}

}  // namespace ocean
