#include "kernels/forcing/shortwave.hpp"

#include "core/loops/block.hpp"
#include "grids/tile/field_values.hpp"

namespace ocean {
namespace {

template <class Real>
struct Absorb {
  Geometry<Real> geometry;
  Sunlight<Real> light;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const Land<Real> land(geometry);
    if (!any(land.wet(cc, p))) return;
    const V absorbed = light.passing[p.k + 1] - zero_unless(!land.on_floor(cc, p), splat<V>(light.passing[p.k]));
    const V warming = light.shortwave(p) * absorbed *
                      (geometry.levels.thickness(cc, p).inverse_dz * Metrics<Real>(geometry).inverse_sigma(cc, p));
    light.tendency.add(p, warming);
  }
};

}  // namespace

template <class Real>
void absorb_sunlight(const Geometry<Real>& geometry, const Sunlight<Real>& sunlight) {
  for_each_point<Real>("sunlight", geometry.strides, geometry.cells,
                       sunlight.tendency.has_terms ? sunlight.lowest_lit_level : 0, geometry.nz,
                       Absorb<Real>{geometry, sunlight});
}

template void absorb_sunlight(const Geometry<double>&, const Sunlight<double>&);
template void absorb_sunlight(const Geometry<float>&, const Sunlight<float>&);

}  // namespace ocean
