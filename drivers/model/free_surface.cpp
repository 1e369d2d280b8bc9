#include "drivers/model/free_surface.hpp"

namespace ocean {

namespace {

std::vector<ExchangedField> forced_shapes(const HaloPlan& plan) {
  return {{fcc, true, 1, plan.substeps},
          {cfc, true, 1, plan.substeps},
          {fcc, true, 1, plan.sums},
          {cfc, true, 1, plan.sums}};
}

/// The ending of the eta, U and V that the step began with.
std::string start_surface(StageKind kind) { return kind == StageKind::later_runge_kutta ? ".start" : ""; }

/// The ending of those that a launch of substeps leaves for the next.
std::string surface_after(int launch) { return launch % 2 == 0 ? ".substeps0" : ".substeps1"; }

template <class Real>
void correct(const TileFields<Real>& tile, double dt, StageKind kind) {
  apply_barotropic_corrector<Real>({
      .geometry = tile.geometry(),
      .dt = static_cast<Real>(dt),
      .start_eta = tile["eta" + start_surface(kind)],
      .last_transport = tile.transports(""),
      .mean_transport = tile.transports(".mean"),
      .inflow = tile.inflow(),
      .next = tile.barotropic(new_surface(kind)),
      .correction = tile.uv(".correction.next"),
      .transport_correction = tile.uv(".transport_correction"),
      .area_sigma_rate = tile.find("sigma.area_rate"),
      .start_ratio = tile.find("sigma.start_ratio"),
      .stage_ratio = tile.find("sigma.stage_ratio"),
  });
}

}  // namespace

template <class Real>
FreeSurface<Real>::FreeSurface(Ocean<Real>& ocean)
    : ocean_(ocean),
      weights_(substep_weights(ocean.config.substeps)),
      surface_halos_(ocean.exchange(surface_shapes(ocean.halo_plan))),
      forced_halos_(ocean.exchange(forced_shapes(ocean.halo_plan))) {}

template <class Real>
void FreeSurface<Real>::refresh_halos() {
  ocean_.start(surface_halos_, surface_names(""));
  surface_halos_.finish();
  move_levels();
}

template <class Real>
void FreeSurface<Real>::share_forcing() {
  ocean_.start(forced_halos_, {"U.forcing", "V.forcing", "u.correction.next", "v.correction.next"});
}

template <class Real>
void FreeSurface<Real>::advance(double dt, StageKind kind) {
  forced_halos_.finish();

  const int launches = ocean_.halo_plan.launches;
  const int per_exchange = ocean_.halo_plan.launches_per_exchange;
  for (int first = 0; first < launches; first += per_exchange) {
    if (first > 0) {
      ocean_.start(surface_halos_, surface_names(surface_after(first - 1)));
      surface_halos_.finish();
    }
    const int end = std::min(first + per_exchange, launches);
    for (const TileFields<Real>& tile : ocean_.tiles) {
      for (int launch = first; launch < end; ++launch) launch_substeps(tile, dt, kind, launch, end - 1 - launch);
      if (end == launches) correct(tile, dt, kind);
    }
  }
  ocean_.release({"U.forcing", "V.forcing"});
  for (const int launch : {0, 1}) ocean_.release(surface_names(surface_after(launch)));
}

template <class Real>
void FreeSurface<Real>::launch_substeps(const TileFields<Real>& tile, double dt, StageKind kind, int launch,
                                        int launches_to_exchange) const {
  const auto first = static_cast<std::size_t>(launch) * substeps_per_launch;
  const std::size_t count = std::min<std::size_t>(substeps_per_launch, weights_.average.size() - first);
  Substeps<Real> substeps{
      .geometry = tile.geometry(),
      .gravity = static_cast<Real>(ocean_.config.buoyancy.gravity),
      .dt = static_cast<Real>(weights_.fraction * dt),
      .count = static_cast<int>(count),
      .from = tile.barotropic(launch == 0 ? start_surface(kind) : surface_after(launch - 1)),
      .to = launch + 1 < ocean_.halo_plan.launches ? tile.barotropic(surface_after(launch)) : BarotropicState<Real>{},
      .forcing = tile.transports(".forcing"),
      .inflow = tile.inflow(),
      .starts_sums = launch == 0,
      .average = tile.transports(new_surface(kind)),
      .mean_transport = tile.transports(".mean"),
  };
  std::copy_n(&weights_.average[first], count, substeps.average_weights);
  std::copy_n(&weights_.transport[first], count, substeps.transport_weights);
  const int margin = ocean_.halo_plan.sums + launches_to_exchange * substeps_per_launch;
  run_substeps(substeps, overlap(tile.geometry().cells.grown(margin), tile.geometry().domain));
}

template <class Real>
void FreeSurface<Real>::flip(StageKind kind) {
  for (TileFields<Real>& tile : ocean_.tiles) {
    for (const std::string& name : surface_names(""))
      std::swap(tile.state.at(name), tile.workspace.memory_of(name + new_surface(kind)));
  }
  ocean_.release(surface_names(".next"));
  move_levels();
}

template <class Real>
void FreeSurface<Real>::move_levels() {
  if (!ocean_.config.levels_move()) return;
  for (TileFields<Real>& tile : ocean_.tiles) tile.grid.follow_surface(tile["eta"], tile["sigma.area_rate"]);
}

template class FreeSurface<double>;
template class FreeSurface<float>;

}  // namespace ocean
