#include "kernels/diagnostics/budget_terms.hpp"

#include "kernels/diagnostics/measure.hpp"
#include "kernels/dynamics/continuity.hpp"
#include "kernels/forcing/forcing_terms.hpp"

namespace ocean::measure {
namespace {

template <class Real>
OCEAN_INLINE double value(const StoredField<Real>& field, const MeasuredNode<Real>& at) {
  return stored_value(at.geometry, field, at.p.i, at.p.j, at.p.k);
}

template <class Real>
OCEAN_INLINE double value(const Content<Real>& in, const MeasuredNode<Real>& at) {
  return at.integral(in.tracer);
}

template <class Real>
OCEAN_INLINE double value(const Throughput<Real>& in, const MeasuredNode<Real>& at) {
  return in.flux ? at.area() * in.flux(at.p) : at.area();
}

template <class Real>
OCEAN_INLINE double value(const Restored<Real>& in, const MeasuredNode<Real>& at) {
  return -at.area() * restoring_flux(in.restoring, at.p, in.tracer(at.p));
}

template <class Real>
OCEAN_INLINE double value(const Forced<Real>& in, const MeasuredNode<Real>& at) {
  return at.integral([&](const Point<Real>& q) { return forcing_term(in.forcing, in.tracer, at.land, q); });
}

template <class Real>
OCEAN_INLINE double value(const AdvectedIn<Real>& in, const MeasuredNode<Real>& at) {
  double sinking = barotropic_outflow(at.metrics, in.mean_transport, at.p);
  if (in.area_sigma_rate) sinking += in.area_sigma_rate(at.p) * at.geometry.depth[cc](at.p);
  const Real inside = in.tracer(at.p);
  return at.share * sinking * (inside + top_ghost(in.top, at.geometry, cc, at.p, inside)) / 2;
}

template <class Real>
OCEAN_INLINE double value(const Shortfall<Real>& in, const MeasuredNode<Real>& at) {
  return at.integral([&](const Point<Real>& q) { return max(in.least - in.tracer(q), Real(0)); });
}

template <class Real>
OCEAN_INLINE double value(const Recorded& in, const MeasuredNode<Real>& at) {
  return in.values[at.p.j * at.geometry.cells.i_end + at.p.i];
}

template <class Inputs>
struct ValueOf {
  Inputs inputs;

  template <class Real>
  OCEAN_INLINE double operator()(const MeasuredNode<Real>& at) const {
    return value(inputs, at);
  }
};

}  // namespace

template <class Real>
void accumulate(const Geometry<Real>& geometry, const Formula<Real>& formula, const Measurement& where) {
  std::visit([&]<class Inputs>(const Inputs& inputs) { measure_with(geometry, ValueOf<Inputs>{inputs}, where); },
             formula);
}

template void accumulate<double>(const Geometry<double>&, const Formula<double>&, const Measurement&);
template void accumulate<float>(const Geometry<float>&, const Formula<float>&, const Measurement&);

}  // namespace ocean::measure
