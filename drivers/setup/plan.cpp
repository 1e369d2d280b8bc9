#include "drivers/setup/plan.hpp"

#include "drivers/setup/atmosphere.hpp"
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

  Sources sources(settings, asked.inputs, config.grid, world);
  config.bottom_height =
      sources.make({.key = bottom_key, .units = "m", .has_levels = false, .may_vary_in_time = false, .positive = "up"});
  sources.variables().set_bottom(config.bottom_height);
  resolve_fields(settings, sources, config);
  resolve_surface(settings, sources, config);
  resolve_atmosphere(settings, sources, config);

  const bool has_own_cap = purpose == Purpose::bench && settings.given("bench.max_step");
  const double longest = settings.number(has_own_cap ? "bench.max_step" : "time.max_step");
  const TimeStep step = resolve_time_step(settings, config, longest, world);
  config.substeps = step.substeps;
  sources.set_formula_interval(settings.find_number("time.formula_interval").value_or(step.dt));
  const auto end = settings.find_number("time.duration");
  const double duration = purpose == Purpose::bench ? 0 : (end ? *end : settings.number("time.steps") * step.dt);
  const Epoch epoch = sources.variables().settle_dates(duration, asked.resumed);
  return {asked, config, step, epoch, end};
}

}  // namespace ocean
