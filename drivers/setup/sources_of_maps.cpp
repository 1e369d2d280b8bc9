#include <algorithm>

#include "drivers/input/coasts/runoff.hpp"
#include "drivers/input/derived.hpp"
#include "drivers/input/regrid/regridded.hpp"
#include "drivers/input/state_file.hpp"
#include "drivers/setup/sources.hpp"
#include "drivers/setup/surveys.hpp"

namespace ocean {
namespace {

RecordBlend initial_blend(const TimedSeries& series) {
  return series.times ? series.times->initial_blend(*series.epoch) : RecordBlend{};
}

std::string describe_initial_record(const TimedSeries& series) {
  const RecordTimes& times = series.times.value();
  if (times.covers(*series.epoch, 0, 0)) return "as it is on the start date";
  return fmt::format("its last record, of {}, since it has none at the start date",
                     format_date(times.last_record().start));
}

}  // namespace

SharedSource Sources::from_variable(const Quantity& quantity) {
  if (variables_.is_state(quantity.key)) {
    SharedSource as_stored = variables_.state(quantity);
    if (!has_other_land(quantity)) return as_stored;
  }
  const Variables::Map& map = variables_.map(quantity);
  std::shared_ptr<const FileSource> source;
  if (quantity.flux == Quantity::Flux::runoff) {
    source = runoff_from_map(timed(quantity, map.series), map.file_grid, map.reading.is_per_cell, floor_->grid.radius,
                             river_mouths());
    checks_.emplace_back(
        [this, source] { world_.agree([&] { source->require_values(source->blend_at(first_time()).earlier); }); });
  } else {
    source = regridded(quantity, map);
  }
  if (!source->varies_in_time()) return source;
  const TimedSeries& series = source->series();
  if (quantity.may_vary_in_time) {
    if (series.times.value().repeats()) notes_.add(quantity.key, "repeated each year");
    return source;
  }
  dates_.add_initial(series.times.value());
  if (!resumed_)
    notes_.add_late(quantity.key, [series](const Communicator& /*world*/) { return describe_initial_record(series); });
  return snapshot(source, [source] { return initial_blend(source->series()); });
}

/// A state file holds 0 for a tracer in its land, which is water on a deeper bottom.
bool Sources::has_other_land(const Quantity& quantity) {
  const auto& [paths, file, variable] = variables_.find(quantity.key);
  if (quantity.may_vary_in_time || quantity.at != ccc || variable.dimensions().size() != 3) return false;
  if (!file.find("bottom_height") || !file.find("z_c") || !is_a_map(variable)) return false;
  if (!variables_.is_named(bottom_key) || variables_.is_missing(bottom_key) || settings_.given("grid.straits"))
    return true;
  const Variables::Found& bottom = variables_.find(bottom_key);
  return bottom.variable.name() != "bottom_height" || !equivalent(bottom.file.path(), file.path());
}

TimedSeries Sources::timed(const Quantity& quantity, const SharedSeries& series) const {
  const std::optional<TimeAxis>& axis = series->time();
  if (!axis) return {series};
  const std::string key = quantity.key + ".repeat";
  bool repeats = settings_.is(key, "auto") ? axis->is_climatology : settings_.flag(key);
  // A built-in case expects a climatology, but may be given files for several years.
  const bool is_series = settings_.given(quantity.key + ".file") && settings_.names(quantity.key + ".file").size() > 1;
  if (is_series && settings_.provenance(key).origin == Origin::built_in_case && RecordTimes::spans_over_a_year(*axis)) {
    repeats = false;
  }
  return {series, RecordTimes(*axis, repeats, series->where(), series->gaps()), dates_.epoch()};
}

std::shared_ptr<const RegriddedMap> Sources::regridded(const Quantity& quantity, const Variables::Map& map) {
  const Grid& grid = floor_->grid;
  const std::string& key = quantity.key;
  const Variables::Found& found = variables_.find(key);
  Regridding regridding{map.file_grid, bilinear_stencil(map.file_grid, grid), floor_};
  if (is_on_tripolar_nodes(found.file, found.variable, grid, quantity.at)) {
    regridding.stencil = identity_stencil();
  } else if (quantity.flux != Quantity::Flux::none && quantity.at == ccc && !is_on_grid(map.series->axes(), grid)) {
    regridding.stencil = conservative_stencil(map.series, map.file_grid, grid);
    notes_.add(key, map.series->axes().curvilinear ? "averaged over each cell" : "remapped conservatively");
  }
  auto source = std::make_shared<const RegriddedMap>(timed(quantity, map.series), regridding);
  if (resumed_ && !quantity.may_vary_in_time) return source;

  // The other part of a vector is made a second time, on this one's nodes.
  const auto is_this_key = [&](const auto& made) { return std::get<0>(made.first) == key && made.second; };
  if (std::ranges::none_of(made_, is_this_key)) {
    notes_.add_late(key, [source](const Communicator& world) { return source->describe_filling(world); });
  }
  checks_.emplace_back([this, source, quantity] {
    const Count record =
        (quantity.may_vary_in_time ? source->blend_at(first_time()) : initial_blend(source->series())).earlier;
    source->require_values_in_water(record, quantity.at, world_);
    if (!quantity.may_vary_in_time && quantity.has_levels) require_depth(quantity, *source, record);
  });
  return source;
}

void Sources::require_depth(const Quantity& quantity, const RegriddedMap& map, Count record) {
  constexpr double most_continued = 0.2;
  const std::optional<double> base = map.deepest_values(record);
  const std::string key = quantity.key + ".extend_down";
  if (!base) return;
  const double share = share_of_water_below(*base, *floor_, world_);
  if (share > 0) {
    notes_.add(quantity.key, fmt::format("continued below {:.0f} m, through {:.0f}% of the water", std::abs(*base),
                                         std::ceil(100 * share)));
  }
  if (share <= most_continued || settings_.flag(key)) return;
  throw InputError(
      fmt::format("{} ends at a depth of {:.0f} m, and {:.0f}% of the water lies below that. Give a file that reaches "
                  "the floor, or "
                  "set {} = true to continue its last level downward.",
                  map.series().maps->first().variable.where(), std::abs(*base), 100 * share, key));
}

std::shared_ptr<RiverMouths> Sources::river_mouths() {
  if (!river_mouths_)
    river_mouths_ = std::make_shared<RiverMouths>(*floor_, settings_.number("surface.runoff_limit"), world_);
  return river_mouths_;
}

}  // namespace ocean
