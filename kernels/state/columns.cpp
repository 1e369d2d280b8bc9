#include "kernels/state/columns.hpp"

#include "kernels/dynamics/continuity.hpp"
#include "kernels/numerics/march.hpp"

namespace ocean {
namespace {

template <class Real>
struct Integral {
  using V = Lanes<Real>;
  using State = V;

  Geometry<Real> geometry;
  FieldView<Real> velocity;
  View2D<Real> transport;

  OCEAN_INLINE void level(const Point<V>& p, V& sum) const {
    sum = fma(geometry.levels.thickness(velocity.node, p).dz, value_at(velocity, Land<Real>(geometry), p), sum);
  }

  template <class Block, class Sums>
  OCEAN_INLINE void end(const Block& block, Sums& sums) const {
    block.for_each(Cells{}, 0, [&](const Point<V>& p) {
      transport.set(p, sums[p] * Metrics<Real>(geometry).sigma(velocity.node, p));
    });
  }
};

template <class Real>
struct VerticalVelocity {
  using V = Lanes<Real>;
  using State = V;

  Geometry<Real> geometry;
  Velocity<Real> velocity;
  View3D<Real, ccf> w;

  OCEAN_INLINE void level(const Point<V>& p, V& vertical_transport) const {
    vertical_transport = CellFlow<V>::at(geometry, velocity, p, vertical_transport).vertical_transport;
    w.set(p, vertical_transport * Metrics<Real>(geometry).inverse_area(cc, p));
  }

  template <class Block, class States>
  OCEAN_INLINE void end(const Block& /*block*/, States& /*states*/) const {}
};

}  // namespace

template <class Real>
void integrate_velocity(const Geometry<Real>& geometry, const FieldView<Real>& velocity, View2D<Real> transport) {
  march<Real>("integrate velocity", Integral<Real>{geometry, velocity, transport});
}

template <class Real>
void compute_vertical_velocity(const Geometry<Real>& geometry, const Velocity<Real>& velocity, View3D<Real, ccf> w) {
  march<Real>("vertical velocity", VerticalVelocity<Real>{geometry, velocity, w});
}

#define OCEAN_INSTANTIATE(Real)                                                                  \
  template void integrate_velocity(const Geometry<Real>&, const FieldView<Real>&, View2D<Real>); \
  template void compute_vertical_velocity(const Geometry<Real>&, const Velocity<Real>&, View3D<Real, ccf>);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
