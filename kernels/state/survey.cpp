#include "kernels/state/survey.hpp"

#include <Kokkos_Core.hpp>

#include "kernels/dynamics/continuity.hpp"
#include "kernels/numerics/march.hpp"
#include "kernels/numerics/operators.hpp"
#include "kernels/seawater/equation_of_state.hpp"

namespace ocean {
namespace {

/// 0 if the value is finite, and otherwise NaN, which every later sum keeps.
template <class V>
OCEAN_INLINE V taint(V value) {
  return value * Scalar<V>(0);
}

template <class Block, class F>
OCEAN_INLINE void raise_extreme(const Block& block, double* extreme, const F& value) {
  const double largest = block.largest(typename Block::Real(0), value);
  block.once([&] {
    if (largest > 0) Kokkos::atomic_fetch_max(extreme, largest);
  });
}

template <class Block, class F>
OCEAN_INLINE void note_taints(const Block& block, double* extremes, const F& taints) {
  using V = typename Block::Value;
  raise_extreme(block, extremes + non_finite,
                [&](const Point<V>& p) { return zero_unless(taints(p) != 0, splat<V>(Scalar<V>(1))); });
}

template <class Real>
struct FlowSurvey {
  using V = Lanes<Real>;
  struct State {
    V vertical_transport, speed, rate, taints;
  };

  Geometry<Real> geometry;
  Velocity<Real> velocity;
  View2D<const Real, ccc> eta;
  double* extremes;

  OCEAN_INLINE void level(const Point<V>& p, State& s) const {
    const Metrics<Real> m(geometry);
    const auto f = CellFlow<V>::at(geometry, velocity, p, s.vertical_transport);
    const V vertical = max(abs(s.vertical_transport), abs(f.vertical_transport)) * m.inverse_area_sigma(cc, p) *
                       geometry.levels.thickness(cc, p).inverse_dz;
    const V rate = fma(max(abs(f.west), abs(f.east)), m.template inverse_spacing<X>(cc, p),
                       fma(max(abs(f.south), abs(f.north)), m.template inverse_spacing<Y>(cc, p), vertical));
    s = {f.vertical_transport, max(max(abs(f.west), abs(f.south)), s.speed), max(rate, s.rate),
         s.taints + taint(f.west + f.south)};
  }

  template <class Block, class States>
  OCEAN_INLINE void end(const Block& block, States& states) const {
    raise_extreme(block, extremes + top_speed, [&](const Point<V>& p) { return states[p].speed; });
    raise_extreme(block, extremes + crossing_rate, [&](const Point<V>& p) { return states[p].rate; });
    note_taints(block, extremes, [&](const Point<V>& p) { return states[p].taints + taint(eta(p)); });
  }
};

template <class Real>
struct TracerSurvey {
  using V = Lanes<Real>;
  using State = V;

  Geometry<Real> geometry;
  View3D<const Real> tracer;
  double* extremes;

  OCEAN_INLINE void level(const Point<V>& p, V& taints) const {
    taints += zero_unless(Land<Real>(geometry).wet(cc, p), taint(tracer(p)));
  }

  template <class Block, class States>
  OCEAN_INLINE void end(const Block& block, States& taints) const {
    note_taints(block, extremes, [&](const Point<V>& p) { return taints[p]; });
  }
};

/// The squares of the internal modes' speeds add up to the integral of N2 d (H - d) / H over the depth d. That bounds
/// the first mode's: exactly for two layers, and 28% too fast for a uniform N.
template <class Real, class Seawater>
struct WaveSurvey {
  using V = Lanes<Real>;
  using State = V;

  Geometry<Real> geometry;
  Seawater seawater;
  ActiveTracers<Real> tracers;
  double* frequency;

  OCEAN_INLINE void level(const Point<V>& p, V& speed_squared) const {
    const Land<Real> land(geometry);
    if (!tracers.temperature || land.at_top(p)) return;
    const Real z = geometry.levels.z_top(p.k);
    const V jump =
        seawater.change(mean_to_center<Z>(tracers.temperature, p), mean_to_center<Z>(tracers.salinity, p), splat<V>(z),
                        diff_to_center<Z>(tracers.temperature, p), diff_to_center<Z>(tracers.salinity, p));
    const V depth = geometry.depth[cc](p);
    speed_squared += zero_unless(land.wet(cc, p) && jump > 0, jump * -z * (depth + z) * reciprocal(depth));
  }

  template <class Block, class States>
  OCEAN_INLINE void end(const Block& block, States& speeds_squared) const {
    raise_extreme(block, frequency, [&](const Point<V>& p) {
      const Metrics<Real> m(geometry);
      const auto rotation = [&](const Point<V>& q) { return max(abs(m.coriolis(q)), abs(m.coriolis(next<X>(q)))); };
      const V f = max(rotation(p), rotation(next<Y>(p)));
      const V wavenumber2 = square(m.template inverse_spacing<X>(cc, p)) + square(m.template inverse_spacing<Y>(cc, p));
      return zero_unless(geometry.depth[cc](p) > 0, sqrt(fma(Real(4) * speeds_squared[p], wavenumber2, f * f)));
    });
  }
};

}  // namespace

template <class Real>
void survey_state(const Geometry<Real>& geometry, const Velocity<Real>& velocity, View2D<const Real, ccc> eta,
                  std::span<const View3D<const Real>> tracers, double* extremes) {
  march<Real>("survey flow", FlowSurvey<Real>{geometry, velocity, eta, extremes});
  for (const auto tracer : tracers) march<Real>("survey tracer", TracerSurvey<Real>{geometry, tracer, extremes});
}

template <class Real>
void survey_waves(const Geometry<Real>& geometry, const Buoyancy& seawater, const ActiveTracers<Real>& tracers,
                  double* frequency) {
  with_seawater<Real>(seawater, [&]<class Seawater>(const Seawater& equation) {
    march<Real>("survey waves", WaveSurvey<Real, Seawater>{geometry, equation, tracers, frequency});
  });
}

#define OCEAN_INSTANTIATE(Real)                                                                            \
  template void survey_waves(const Geometry<Real>&, const Buoyancy&, const ActiveTracers<Real>&, double*); \
  template void survey_state(const Geometry<Real>&, const Velocity<Real>&, View2D<const Real, ccc>,        \
                             std::span<const View3D<const Real>>, double*);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
