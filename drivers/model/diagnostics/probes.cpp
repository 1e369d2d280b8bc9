#include "drivers/model/diagnostics/probes.hpp"

#include "grids/tripolar.hpp"

namespace ocean {
namespace {

/// The components along the grid lines of one heading, at each cell centre.
template <class Real>
FieldPair<Real> components_of(Heading wanted, const Grid& grid, const TileGrid<Real>& tile) {
  const Layout& layout = tile.surface_layout();
  const Box& cells = tile.tile().cells;
  std::vector<Real> along_x(static_cast<std::size_t>(layout.size()));
  std::vector<Real> along_y(along_x.size());
  for (int j = 0; j < layout.ny; ++j) {
    for (int i = 0; i < layout.nx; ++i) {
      const Heading x = x_heading(grid, ccc, cells.x.begin + i, cells.y.begin + j);
      const int n = layout.origin() + layout.index(i, j);
      along_x[n] = static_cast<Real>(wanted.east * x.east + wanted.north * x.north);
      along_y[n] = static_cast<Real>(wanted.north * x.east - wanted.east * x.north);
    }
  }
  FieldPair<Real> pair{tile.surface_field("heading"), tile.surface_field("heading")};
  pair[X].storage().upload(along_x);
  pair[Y].storage().upload(along_y);
  return pair;
}

}  // namespace

template <class Real>
void Probes<Real>::prepare(const Probe& probe) {
  const auto tabulate = [&](Heading heading, std::vector<FieldPair<Real>>& tables) {
    if (!tables.empty()) return;
    for (const TileState<Real>& tile : ocean_.tiles)
      tables.push_back(components_of(heading, ocean_.config.grid, tile.grid));
  };
  if (probe.kind == Probe::Kind::eastward_velocity) tabulate({1, 0}, east_);
  if (probe.kind == Probe::Kind::northward_velocity) tabulate({0, 1}, north_);
  if (probe.kind == Probe::Kind::budget) budgets_.open(probe.field, probe.term);
}

template <class Real>
void Probes<Real>::evaluate(const Probe& probe, std::size_t tile, const Box& box, const Accumulation& into) {
  const auto nodes = nodes_on_tile(ocean_.config.grid, ocean_.partition.local[tile], box, probe.at, probe.has_levels);
  measure::accumulate<Real>(ocean_.tiles[tile].geometry(), formula(probe, tile), nodes, into);
}

template <class Real>
measure::Formula<Real> Probes<Real>::formula(const Probe& probe, std::size_t tile) {
  using namespace measure;
  const TileState<Real>& state = ocean_.tiles[tile];
  const auto velocity_along = [&](const FieldPair<Real>& direction) {
    return VelocityAlong<Real>{state.velocities(), {direction[X].data(), direction[Y].data()}};
  };
  switch (probe.kind) {
    case Probe::Kind::field:
      break;
    case Probe::Kind::vorticity:
      return Vorticity<Real>{state.velocities()};
    case Probe::Kind::eastward_velocity:
      return velocity_along(east_[tile]);
    case Probe::Kind::northward_velocity:
      return velocity_along(north_[tile]);
    case Probe::Kind::mixed_layer_depth:
      return MixedLayerDepth<Real>{ocean_.config.buoyancy, state.active_tracers()};
    case Probe::Kind::layer_transport:
      return LayerTransport<Real>{state.velocity[Y].view()};
    case Probe::Kind::column_transport:
      return ColumnTransport<Real>{state.surface.transport[X].data()};
    case Probe::Kind::volume:
      return Volume<Real>{state.surface.eta.data()};
    case Probe::Kind::kinetic_energy:
      return KineticEnergy<Real>{state.velocities()};
    case Probe::Kind::content:
      return Content<Real>{catalog_.find(probe.field, tile).view.values};
    case Probe::Kind::budget:
      return budgets_.total(probe.field, probe.term, tile);
  }
  return catalog_.find(probe.field, tile);
}

template class Probes<double>;
template class Probes<float>;

}  // namespace ocean
