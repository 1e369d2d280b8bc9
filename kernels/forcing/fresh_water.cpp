#include "kernels/forcing/fresh_water.hpp"

#include "core/loops/block.hpp"

namespace ocean {
namespace {

template <class Real>
struct RemoveMean {
  View2D<const Real> depth, flux;
  Real mean;
  View2D<Real, ccc> balanced;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    balanced.set(p, zero_unless(depth(p) > 0, flux.fetch(p) - mean));
  }
};

}  // namespace

template <class Real>
void remove_mean_flux(const Geometry<Real>& geometry, View2D<const Real> flux, Real mean, View2D<Real, ccc> balanced) {
  for_each_column<Real>("fresh-water balance", geometry.strides, geometry.cells,
                        RemoveMean<Real>{geometry.depth[cc], flux, mean, balanced});
}

template void remove_mean_flux(const Geometry<double>&, View2D<const double>, double, View2D<double, ccc>);
template void remove_mean_flux(const Geometry<float>&, View2D<const float>, float, View2D<float, ccc>);

}  // namespace ocean
