#include "drivers/model/time_stepper.hpp"

#include <limits>

#include "drivers/model/pressure.hpp"
#include "kernels/dynamics/momentum.hpp"
#include "kernels/dynamics/tracers.hpp"
#include "kernels/state/columns.hpp"

namespace ocean {

namespace {

template <class Real>
std::vector<ExchangedField> flow_shapes(const Ocean<Real>& ocean) {
  std::vector<ExchangedField> shapes = surface_shapes(ocean.halo_plan);
  for (const Location at : {fcc, cfc})
    shapes.push_back({at, true, static_cast<int>(ocean.config.grid.nz()), ocean.halo_plan.volume});
  return shapes;
}

std::vector<std::string> fields_with_halos(const Registry& registry) {
  std::vector<std::string> names;
  for (const FieldEntry& field : registry.fields()) {
    if (field.halo != Halo::none) names.push_back(field.info.name);
  }
  return names;
}

template <class Real>
std::vector<ExchangedField> shapes_of(const std::vector<std::string>& names, const Ocean<Real>& ocean) {
  const std::map<Halo, int> widths{{Halo::fold, 0},
                                   {Halo::one_column, 1},
                                   {Halo::stencil, ocean.halo_plan.volume},
                                   {Halo::substeps, ocean.halo_plan.substeps}};
  std::vector<ExchangedField> shapes;
  for (const std::string& name : names) {
    const FieldEntry& field = ocean.registry.field(name);
    shapes.push_back({location_of(node_of(field.info.at)), field.is_vector,
                      field.info.has_levels ? static_cast<int>(ocean.config.grid.nz()) : 1, widths.at(field.halo)});
  }
  return shapes;
}

}  // namespace

template <class Real>
TimeStepper<Real>::TimeStepper(Ocean<Real>& ocean)
    : ocean_(ocean),
      processes_(ocean.config),
      surface_mean_(ocean),
      stage_{ocean.config, ocean.registry, ocean.tiles, surface_mean_},
      free_surface_(ocean),
      stepped_fields_(ocean.config.stepped_fields()),
      shared_fields_(fields_with_halos(ocean.registry)),
      flow_halos_(ocean.exchange(flow_shapes(ocean))),
      shared_halos_(ocean.exchange(shapes_of(shared_fields_, ocean))),
      budgets_(ocean) {}

template <class Real>
void TimeStepper<Real>::step(const Clock& clock, double dt) {
  const auto real = [](double value) { return static_cast<Real>(value); };
  if (ocean_.config.stepper == Stepper::ab2) {
    const double chi = dt == clock.last_dt ? ocean_.config.chi : -0.5;
    run_stage({real(dt), real(1.5 + chi), real(-0.5 - chi), StageKind::adams_bashforth}, dt, clock.time + dt, true);
    return;
  }
  for (const int divisor : {3, 2, 1}) {
    const double part = dt / divisor;
    const StageKind kind = divisor == 3 ? StageKind::first_runge_kutta : StageKind::later_runge_kutta;
    run_stage({real(part), 1, 0, kind}, part, clock.time + part, divisor == 1);
  }
}

template <class Real>
void TimeStepper<Real>::run_stage(const Stepping<Real>& stepping, double dt, double new_time, bool ends_step) {
  stage_.stepping = stepping;
  stage_.was_stepped = true;
  {
    Branches branches;
    branches.add([&] { processes_.each([&](auto process) { process.update_momentum_fluxes(stage_); }); });
    branches.add([&] { processes_.each([&](auto process) { process.add_momentum_terms(stage_); }); });
  }
  step_velocity();
  {
    // A solve keeps each column's sum, and the tracers' terms need nothing of this stage, so the substeps need not
    // wait.
    Branches branches;
    branches.on(0, [&] { free_surface_.share_forcing(); });
    branches.add([&] { processes_.each([&](auto process) { process.solve_for_velocity(stage_); }); });
    branches.add([&] { processes_.each([&](auto process) { process.add_tracer_terms(stage_); }); });
    branches.on(0, [&] { free_surface_.advance(dt, stepping.kind); });
  }
  if (ends_step) budgets_.count_tendencies(stepping);
  {
    Branches branches;
    branches.on(0, [&] { start_flow_halos(new_surface(stepping.kind), ".next"); });
    branches.add([&] { step_all_tracers(); });
    branches.on(0, [&] { flow_halos_.finish(); });
  }
  flip();
  {
    Branches branches;
    branches.add([&] { update_boundaries(new_time); });
    branches.add([&] { finish_tracers(ends_step); });
  }
  complete_state();
}

template <class Real>
void TimeStepper<Real>::finish_tracers(bool ends_step) {
  processes_.each([&](auto process) { process.solve_for_tracers(stage_); });
  if (!ends_step) return;
  budgets_.count_shortfalls();
  processes_.each([&](auto process) { process.end_step(stage_); });
}

template <class Real>
void TimeStepper<Real>::update_boundaries(double time) {
  stage_.time = time;
  for (TileFields<Real>& tile : ocean_.tiles) {
    tile.update_inputs(time);
    Branches components;
    for (const char* name : {"u", "v"}) components.add([&] { tile.fill_ghosts(name); });
  }
}

template <class Real>
void TimeStepper<Real>::step_velocity() {
  for (const TileFields<Real>& tile : ocean_.tiles) {
    step_momentum<Real>({
        .geometry = tile.geometry(),
        .scheme = ocean_.config.momentum_advection,
        .coriolis = ocean_.config.coriolis.scheme,
        .stepping = stage_.stepping,
        .velocity = tile.velocity(),
        .stepped = {tile.stepped("u"), tile.stepped("v")},
        .pressure = pressure_of(tile),
        .barotropic_forcing = tile.transports(".forcing"),
        .next_integral = tile.uv(".correction.next"),
        .applied = tile.uv(".applied"),
        .vertical_transport = tile.find("w.transport"),
    });
  }
  ocean_.release(
      {"u.terms", "v.terms", "u.applied", "v.applied", "w.transport", "pressure.cells", "pressure.x", "pressure.y"});
}

template <class Real>
void TimeStepper<Real>::step_all_tracers() {
  for (TileFields<Real>& tile : ocean_.tiles) {
    std::vector<SteppedTracer<Real>> tracers;
    tracers.reserve(ocean_.config.tracers.size());
    for (const std::string& name : ocean_.config.tracers) tracers.push_back({tile.stepped(name), tile[name]});
    const TransportVelocity<Real> flow{tile.velocity(), tile.uv(".transport_correction"), tile.find("sigma.area_rate"),
                                       tile.find("sigma.start_ratio"), tile.find("sigma.stage_ratio")};
    step_tracers<Real>({tile.geometry(), ocean_.config.tracer_advection, stage_.stepping, flow}, tracers);
    for (const std::string& name : ocean_.config.tracers) tile.release(name + ".terms");
  }
  ocean_.release({"U.mean", "V.mean", "u.transport_correction", "v.transport_correction", "sigma.start_ratio",
                  "sigma.stage_ratio"});
}

template <class Real>
void TimeStepper<Real>::flip() {
  free_surface_.flip(stage_.stepping.kind);
  for (TileFields<Real>& tile : ocean_.tiles) {
    Workspace<Real>& work = tile.workspace;
    for (const std::string& name : stepped_fields_) std::swap(tile.state.at(name), work.memory_of(name + ".next"));
    for (const std::string name : {"u.correction", "v.correction"})
      std::swap(work.memory_of(name), work.memory_of(name + ".next"));
  }
}

template <class Real>
void TimeStepper<Real>::start_flow_halos(const std::string& surface, const std::string& velocity) {
  std::vector<std::string> names = surface_names(surface);
  names.insert(names.end(), {"u" + velocity, "v" + velocity});
  ocean_.start(flow_halos_, names);
}

template <class Real>
void TimeStepper<Real>::complete_state() {
  if (ocean_.config.checks_buffers) poison_land();
  processes_.each([&](auto process) { process.update_surface_fluxes(stage_); });
  processes_.each([&](auto process) { process.update_columns(stage_); });
  for (const std::string& name : stepped_fields_) ocean_.release({name + ".next", name + ".correction.next"});

  Branches branches;
  branches.on(0, [&] { ocean_.start(shared_halos_, shared_fields_); });
  for (const TileFields<Real>& tile : ocean_.tiles) branches.add([&] { integrate_inner_pressure(ocean_, tile); });
  branches.on(0, [&] {
    shared_halos_.finish();
    update_with_halos();
  });
}

template <class Real>
void TimeStepper<Real>::update_with_halos() {
  Branches branches;
  branches.add([&] { processes_.each([&](auto process) { process.update_with_halos(stage_); }); });
  for (const TileFields<Real>& tile : ocean_.tiles) {
    branches.add([&] { integrate_outer_pressure(ocean_, tile); });
    branches.add([&] {
      if (const auto rate = tile.find("sigma.area_rate"))
        compute_sigma_rate<Real>(tile.geometry(), tile.transports(""), tile.inflow(), rate);
      if (const auto transport = tile.find("w.transport"))
        compute_vertical_transport<Real>(tile.geometry(), tile.velocity(), transport);
    });
  }
}

template <class Real>
void TimeStepper<Real>::poison_land() const {
  for (const TileFields<Real>& tile : ocean_.tiles) {
    for (const std::string& name : stepped_fields_) {
      for (const Field<Real>& field : {tile[name], tile[history_of(ocean_.config, name)]}) {
        fill_field(tile.geometry(), stored(field), masked_columns(field, tile.geometry()), Filled::land,
                   std::numeric_limits<Real>::quiet_NaN());
      }
    }
  }
}

template <class Real>
void TimeStepper<Real>::prepare(double time, bool transports_are_set) {
  start_flow_halos("", "");
  flow_halos_.finish();
  free_surface_.refresh_halos();
  if (!transports_are_set) {
    for (const TileFields<Real>& tile : ocean_.tiles) {
      integrate_velocity<Real>(tile.geometry(), tile.view("u"), tile["U"]);
      integrate_velocity<Real>(tile.geometry(), tile.view("v"), tile["V"]);
    }
    free_surface_.refresh_halos();
  }
  stage_.was_stepped = false;
  update_boundaries(time);
  complete_state();
}

template class TimeStepper<double>;
template class TimeStepper<float>;

}  // namespace ocean
