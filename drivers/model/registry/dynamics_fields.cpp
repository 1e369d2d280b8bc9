// The fields of the dynamics. Their order is that of checkpoints and of the state's hash.

#include "drivers/model/processes/list.hpp"
#include "kernels/dynamics/momentum.hpp"

namespace ocean {

namespace {

FieldInfo tracer_info(const std::string& name) {
  static const std::map<std::string, std::pair<std::string, std::string>> known{
      {"T", {"degC", "temperature"}},
      {"S", {"g kg-1", "salinity"}},
      {"b", {"m s-2", "buoyancy"}},
      {"e", {"m2 s-2", "turbulent kinetic energy"}},
  };
  const auto found = known.find(name);
  if (found == known.end()) return {name, ccc, true, FieldRole::state, "1", "passive tracer " + name};
  return {name, ccc, true, FieldRole::state, found->second.first, found->second.second};
}

/// A velocity component or a tracer. Its `.next` takes the new value, and then holds the old one until the stage ends.
/// Before that the `.terms` of closures and forcings are summed in the same memory.
void add_stepped(const ModelConfig& config, const FieldInfo& info, Registry& registry) {
  const std::string& name = info.name;
  registry.add({.info = info, .halo = info.at == ccc ? Halo::stencil : Halo::none});
  if (config.stepper == Stepper::ab2) {
    registry.add({{history_of(config, name), info.at, true, FieldRole::memory, info.units + " s-1",
                   "last tendency of " + info.long_name}});
  } else {
    registry.add_3d(history_of(config, name), info.at);
  }
  registry.add_3d(name + ".next", info.at);
  registry.add_3d(name + ".terms", info.at, Halo::none, name + ".next");
  if (info.at != ccc) {
    registry.add({.info = {name + ".applied", info.at, true, FieldRole::work}, .is_for_small_tiles = true});
    for (const char* part : {".correction", ".correction.next", ".transport_correction"})
      registry.add_2d(name + part, info.at);
  }
  for (std::size_t n = 0; n < side_count; ++n) {
    const auto side = static_cast<Side>(n);
    registry.add_input({condition_of(name, side), config.field(name).boundaries[n].source, info.at, side});
  }
}

void add_free_surface(const ModelConfig& config, Registry& registry) {
  for (const auto& [name, at] : {std::pair<std::string, Location>{"eta", ccc}, {"U", fcc}, {"V", cfc}}) {
    for (const char* part : {".next", ".substeps0", ".substeps1"}) registry.add_2d(name + part, at);
    if (config.stepper == Stepper::rk3) registry.add_2d(name + ".start", at);
    if (at == ccc) continue;
    for (const char* part : {".forcing", ".mean"}) registry.add_2d(name + part, at);
  }
  registry.add_input({"eta.forcing", config.field("eta").forcing, ccc, Side::top});
  if (!config.levels_move()) return;
  for (const char* name : {"sigma.area_rate", "sigma.start_ratio", "sigma.stage_ratio"}) registry.add_2d(name, ccc);
}

/// The pressure is needed from the end of a stage to the next step of momentum, while the tracers' `.next` are idle.
void add_pressure(const ModelConfig& config, Registry& registry) {
  const auto lender = [&](std::size_t n) {
    return n < config.active_tracer_count() ? config.tracers[n] + ".next" : "";
  };
  if (config.active_tracer_count() == 0) return;
  if (!config.levels_move()) return registry.add_3d("pressure.cells", ccc, Halo::none, lender(0));
  registry.add_3d("pressure.x", fcc, Halo::none, lender(0));
  registry.add_3d("pressure.y", cfc, Halo::none, lender(1));
}

}  // namespace

Registry registry_of(const ModelConfig& config) {
  Registry registry;
  add_stepped(config, {"u", fcc, true, FieldRole::state, "m s-1", "velocity along x"}, registry);
  add_stepped(config, {"v", cfc, true, FieldRole::state, "m s-1", "velocity along y"}, registry);
  registry.add({{"eta", ccc, false, FieldRole::state, "m", "free-surface height"}});
  for (const std::string& tracer : config.tracers) add_stepped(config, tracer_info(tracer), registry);
  registry.add(computed_field({"w", ccf, true, FieldRole::diagnostic, "m s-1", "vertical velocity from continuity"}));
  registry.add({{"U", fcc, false, FieldRole::transport, "m2 s-1", "barotropic transport along x"}});
  registry.add({{"V", cfc, false, FieldRole::transport, "m2 s-1", "barotropic transport along y"}});
  registry.add({.info = {"w.transport", ccf, true, FieldRole::work}, .is_for_small_tiles = true});
  add_free_surface(config, registry);
  add_pressure(config, registry);

  registry.need_halo(momentum_halo(config.momentum_advection));
  if (!config.tracers.empty()) registry.need_halo(half_width_of(config.tracer_advection.order));
  Processes(config).each([&](auto process) { process.declare(config, registry); });
  return registry;
}

std::vector<std::string> reserved_field_names() {
  ModelConfig fullest;
  fullest.buoyancy.equation = EquationOfState::teos10;
  fullest.tracers = {"T", "S", "e"};
  fullest.closures.catke.emplace();
  fullest.atmosphere.emplace();
  std::vector<std::string> names;
  for (const FieldInfo& field : registry_of(fullest).visible_fields()) {
    if (std::ranges::count(fullest.tracers, field.name) == 0) names.push_back(field.name);
  }
  return names;
}

}  // namespace ocean
