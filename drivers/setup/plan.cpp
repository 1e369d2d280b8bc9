#include "drivers/setup/plan.hpp"

#include "drivers/setup/atmosphere.hpp"
#include "drivers/setup/bottom.hpp"
#include "drivers/setup/domain.hpp"
#include "drivers/setup/fields.hpp"
#include "drivers/setup/physics.hpp"
#include "drivers/setup/sources.hpp"
#include "drivers/setup/surface.hpp"

namespace ocean {
namespace {

TileCounts resolve_tiles(const Settings& settings, const Grid& grid, int ranks) {
  if (settings.is("run.partition", "auto")) return choose_tile_counts(grid, ranks);
  const std::vector<Count> counts = settings.counts("run.partition");
  return {static_cast<int>(counts[X]), static_cast<int>(counts[Y])};
}

}  // namespace

ModelConfig outline_model(const Settings& settings, int ranks) {
  ModelConfig config{.grid = resolve_grid(settings)};
  config.tiles = resolve_tiles(settings, config.grid, ranks);
  resolve_physics(settings, config);
  return config;
}

Plan make_plan(const Case& asked, Purpose purpose, const Communicator& world) {
  const Settings& settings = asked.settings;
  ModelConfig config = outline_model(settings, world.size());

  Sources sources(settings, asked.inputs, config.grid, asked.resumed, world);
  config.bottom_height = resolve_bottom(settings, asked.resumed, config.grid, sources, world);
  sources.set_bottom(config.bottom_height);
  resolve_fields(settings, sources, config);
  resolve_surface(settings, sources, config);
  resolve_atmosphere(settings, sources, config);
  Dates& dates = sources.dates();
  const Epoch epoch = dates.settle(settings, asked.resumed);
  sources.check_values();

  const bool has_own_cap = purpose == Purpose::bench && settings.given("bench.max_step");
  const double longest = settings.number(has_own_cap ? "bench.max_step" : "time.max_step");
  const TimeStep step = resolve_time_step(settings, config, longest, world);
  config.substeps = step.substeps;
  sources.set_formula_interval(settings.find_number("time.formula_interval").value_or(step.dt));
  const auto end = end_time_of(settings, epoch);
  const double duration = purpose == Purpose::bench ? 0 : (end ? *end : settings.number("time.steps") * step.dt);
  dates.require_cover(sources.first_time(), duration);
  return {asked, config, step, epoch, end, sources.notes(), sources.record_reader()};
}

}  // namespace ocean
