#include "drivers/model/diagnostics/probes.hpp"

#include "grids/tripolar.hpp"

namespace ocean {

namespace {

const Diagnostic& diagnostic_named(const std::string& name) {
  for (const Diagnostic& diagnostic : all_diagnostics()) {
    if (diagnostic.info.name == name) return diagnostic;
  }
  throw InputError("there is no diagnostic named '" + name + "'");
}

template <class Real>
FieldPair<Real> headings_on(const Grid& grid, const TileGrid<Real>& tile) {
  const Layout& layout = tile.surface_layout();
  const Box& cells = tile.tile().cells;
  std::vector<Real> east(static_cast<std::size_t>(layout.size()));
  std::vector<Real> north(east.size());
  for (int j = 0; j < layout.ny; ++j) {
    for (int i = 0; i < layout.nx; ++i) {
      const Heading x = x_heading(grid, ccc, cells.x.begin + i, cells.y.begin + j);
      const int n = layout.origin() + layout.index(i, j);
      east[n] = static_cast<Real>(x.east);
      north[n] = static_cast<Real>(x.north);
    }
  }
  FieldPair<Real> pair{tile.surface_field("heading", ccc), tile.surface_field("heading", ccc)};
  pair.x.storage().upload(east);
  pair.y.storage().upload(north);
  return pair;
}

}  // namespace

template <class Real>
void Probes<Real>::prepare(const Probe& probe) {
  if (probe.kind == Probe::Kind::budget) budgets_.open(probe.field, probe.term);
  if (probe.kind != Probe::Kind::diagnostic || !headings_.empty()) return;
  if (diagnostic_named(probe.field).info.needs != DiagnosticInfo::Needs::heading) return;
  for (const TileFields<Real>& tile : ocean_.tiles) headings_.push_back(headings_on(ocean_.config.grid, tile.grid));
}

template <class Real>
void Probes<Real>::evaluate(const Probe& probe, std::size_t tile, const Box& box, const Accumulation& into) {
  const Geometry<Real>& geometry = ocean_.tiles[tile].geometry();
  const Measurement where = ocean_.measurement(tile, box, probe.at, probe.has_levels, into);
  switch (probe.kind) {
    case Probe::Kind::field:
      return measure::accumulate<Real>(geometry, catalog_.find(probe.field, tile), where);
    case Probe::Kind::diagnostic:
      return std::get<Diagnostic::Launch<Real>>(diagnostic_named(probe.field).launch)(geometry, ocean_view(tile),
                                                                                      where);
    case Probe::Kind::content:
      return measure::accumulate<Real>(geometry, measure::Content<Real>{ocean_.tiles[tile][probe.field]}, where);
    case Probe::Kind::budget:
      return measure::accumulate<Real>(geometry, budgets_.total(probe.field, probe.term, tile), where);
  }
}

template <class Real>
OceanView<Real> Probes<Real>::ocean_view(std::size_t tile) const {
  const TileFields<Real>& fields = ocean_.tiles[tile];
  const FieldPair<Real> heading = headings_.empty() ? FieldPair<Real>{} : headings_[tile];
  return {fields.velocity(), fields["eta"], fields.transports(""), fields.active_tracers(),
          heading.x,         heading.y,     ocean_.config.buoyancy};
}

template class Probes<double>;
template class Probes<float>;

}  // namespace ocean
