#include "kernels/forcing/freezing.hpp"

#include "core/loops/block.hpp"
#include "grids/masks/land.hpp"

namespace ocean {
namespace {

template <class Real>
struct Raise {
  Geometry<Real> geometry;
  Real least;
  View3D<Real, ccc> tracer;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const auto wet = Land<Real>(geometry).wet(cc, p);
    if (!any(wet)) return;
    const V value = tracer.fetch(p);
    const auto too_low = wet && value < least;
    if (any(too_low)) tracer.set(p, select(too_low, splat<V>(least), value));
  }
};

}  // namespace

template <class Real>
void raise_to(const Geometry<Real>& geometry, Real least, View3D<Real, ccc> tracer) {
  for_each_point<Real>("lower limit", geometry.strides, geometry.cells, 0, geometry.nz,
                       Raise<Real>{geometry, least, tracer});
}

template void raise_to(const Geometry<double>&, double, View3D<double, ccc>);
template void raise_to(const Geometry<float>&, float, View3D<float, ccc>);

}  // namespace ocean
