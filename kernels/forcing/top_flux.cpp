#include "kernels/forcing/top_flux.hpp"

#include "core/loops/block.hpp"
#include "kernels/forcing/forcing_terms.hpp"

namespace ocean {
namespace {

template <class Real>
struct SumTopFlux {
  Geometry<Real> geometry;
  TopFlux<Real> flux;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const V value = flux.tracer(p);
    V sum = restoring_flux(flux.restoring, p, value);
    if (flux.prescribed) sum += flux.prescribed(p);
    if (flux.fresh_water) sum = fma(flux.fresh_water(p), value, sum);
    flux.sum.set(p, zero_unless(Land<Real>(geometry).wet(cc, p), sum));
  }
};

}  // namespace

template <class Real>
void sum_top_flux(const Geometry<Real>& geometry, const TopFlux<Real>& flux) {
  for_each_point<Real>("top flux", geometry.strides, geometry.cells.grown(geometry.halo), geometry.nz - 1, geometry.nz,
                       SumTopFlux<Real>{geometry, flux});
}

template void sum_top_flux(const Geometry<double>&, const TopFlux<double>&);
template void sum_top_flux(const Geometry<float>&, const TopFlux<float>&);

}  // namespace ocean
