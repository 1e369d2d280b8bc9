#include "drivers/model/free_surface.hpp"

namespace ocean {
namespace {

std::vector<ExchangedField> forced_fields(const HaloPlan& plan) {
  return {{fcc, true, 1, plan.substeps},
          {cfc, true, 1, plan.substeps},
          {fcc, true, 1, plan.sums},
          {cfc, true, 1, plan.sums}};
}

}  // namespace

template <class Real>
FreeSurface<Real>::FreeSurface(Ocean<Real>& ocean)
    : ocean_(ocean),
      weights_(substep_weights(ocean.config.substeps)),
      surface_halos_(ocean.exchange(surface_shapes(ocean.halo_plan))),
      forced_halos_(ocean.exchange(forced_fields(ocean.halo_plan))) {}

template <class Real>
void FreeSurface<Real>::refresh_halos() {
  ocean_.start(surface_halos_, [](const TileState<Real>& tile) { return tile.surface.fields(); });
  surface_halos_.finish();
  for (TileState<Real>& tile : ocean_.tiles) {
    if (tile.swelling) tile.grid.follow_surface(tile.surface.eta, tile.swelling);
  }
}

template <class Real>
void FreeSurface<Real>::advance(double dt) {
  ocean_.start(forced_halos_, [](const TileState<Real>& t) {
    return std::array{&t.forcing[X], &t.forcing[Y], &t.velocity[X].next_correction, &t.velocity[Y].next_correction};
  });
  forced_halos_.finish();

  const int launches = ocean_.halo_plan.launches;
  const int per_exchange = ocean_.halo_plan.launches_per_exchange;
  for (int first = 0; first < launches; first += per_exchange) {
    if (first > 0) {
      ocean_.start(surface_halos_,
                   [&](const TileState<Real>& t) { return t.substep_surfaces[(first - 1) % 2].fields(); });
      surface_halos_.finish();
    }
    const int end = std::min(first + per_exchange, launches);
    for (TileState<Real>& tile : ocean_.tiles) {
      for (int launch = first; launch < end; ++launch) launch_substeps(tile, dt, launch, end - 1 - launch);
      if (end == launches) couple(tile, dt);
    }
  }
}

template <class Real>
void FreeSurface<Real>::launch_substeps(TileState<Real>& tile, double dt, int launch, int launches_to_exchange) const {
  const auto first = static_cast<std::size_t>(launch) * substeps_per_launch;
  const std::size_t count = std::min<std::size_t>(substeps_per_launch, weights_.average.size() - first);
  const Surface<Real>& next = tile.spare_surfaces.back();
  Substeps<Real> substeps{
      .geometry = tile.geometry(),
      .gravity = static_cast<Real>(ocean_.config.buoyancy.gravity),
      .dt = static_cast<Real>(weights_.fraction * dt),
      .count = static_cast<int>(count),
      .from = (launch == 0 ? tile.start_surface : tile.substep_surfaces[(launch - 1) % 2]).view(),
      .to = launch + 1 < ocean_.halo_plan.launches ? tile.substep_surfaces[launch % 2].view() : SurfaceView<Real>{},
      .forcing = {tile.forcing[X].data(), tile.forcing[Y].data()},
      .inflow = tile.inflow(),
      .starts_sums = launch == 0,
      .average = {next.transport[X].data(), next.transport[Y].data()},
      .carrying = {tile.carrying[X].data(), tile.carrying[Y].data()},
  };
  std::copy_n(&weights_.average[first], count, substeps.average_weights);
  std::copy_n(&weights_.transport[first], count, substeps.carrying_weights);
  const int margin = ocean_.halo_plan.sums + launches_to_exchange * substeps_per_launch;
  run_substeps(substeps, overlap(tile.geometry().cells.grown(margin), tile.geometry().domain));
}

template <class Real>
void FreeSurface<Real>::couple(TileState<Real>& tile, double dt) const {
  couple_to_levels(Coupling<Real>{
      .geometry = tile.geometry(),
      .dt = static_cast<Real>(dt),
      .start_eta = tile.start_surface.eta.data(),
      .last_transport = {tile.surface.transport[X].data(), tile.surface.transport[Y].data()},
      .carrying = {tile.carrying[X].data(), tile.carrying[Y].data()},
      .inflow = tile.inflow(),
      .next = tile.spare_surfaces.back().view(),
      .correction = {tile.velocity[X].next_correction.data(), tile.velocity[Y].next_correction.data()},
      .shift = {tile.shift[X].data(), tile.shift[Y].data()},
      .swelling = tile.swelling.data(),
      .start_ratio = tile.start_ratio.data(),
      .stage_ratio = tile.stage_ratio.data(),
  });
}

template <class Real>
void FreeSurface<Real>::flip(bool ends_step) {
  for (TileState<Real>& tile : ocean_.tiles) {
    std::vector<Surface<Real>>& spares = tile.spare_surfaces;
    const bool was_start = tile.surface.eta.data() == tile.start_surface.eta.data();
    std::swap(tile.surface, spares.back());
    if (was_start) spares.pop_back();
    if (ends_step) spares.push_back(std::exchange(tile.start_surface, tile.surface));
    if (tile.swelling) tile.grid.follow_surface(tile.surface.eta, tile.swelling);
  }
}

template class FreeSurface<double>;
template class FreeSurface<float>;

}  // namespace ocean
