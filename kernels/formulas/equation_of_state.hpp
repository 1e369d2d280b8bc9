#pragma once

#include "core/loops/lanes.hpp"
#include "kernels/formulas/teos10_tables.hpp"
#include "kernels/options/physics.hpp"

namespace ocean {

/// Buoyancy as a linear function of two tracers. With buoyancy as the tracer itself, both are that tracer.
template <class Real>
class LinearSeawater {
 public:
  explicit LinearSeawater(const Buoyancy& b)
      : per_first_(b.equation == EquationOfState::linear ? Real(b.gravity * b.thermal_expansion) : 1),
        per_second_(b.equation == EquationOfState::linear ? Real(-b.gravity * b.haline_contraction) : 0) {}

  template <class V>
  [[nodiscard]] OCEAN_INLINE V buoyancy(V temperature, V salinity, V /*z*/) const {
    return fma(per_first_, temperature, per_second_ * salinity);
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE V change(V /*temperature*/, V /*salinity*/, V /*z*/, V d_temperature, V d_salinity) const {
    return buoyancy(d_temperature, d_salinity, V{});
  }

 private:
  Real per_first_;
  Real per_second_;
};

/// TEOS-10, for conservative temperature [degC], absolute salinity [g kg-1] and height z [m].
template <class Real>
class Teos10Seawater {
 public:
  explicit Teos10Seawater(const Buoyancy& b)
      : per_density_(Real(b.gravity / b.reference_density)),
        anomaly_(Real(teos10::density().coefficient[0][0][0] - b.reference_density)) {}

  /// [m s-2]
  template <class V>
  [[nodiscard]] OCEAN_INLINE V buoyancy(V temperature, V salinity, V z) const {
    constexpr auto density = teos10::density();
    return -per_density_ * evaluate(density, anomaly_, scaled_salinity(salinity), temperature, z);
  }

  /// The change of buoyancy [m s-2] for small changes of temperature and salinity at a fixed depth.
  template <class V>
  [[nodiscard]] OCEAN_INLINE V change(V temperature, V salinity, V z, V d_temperature, V d_salinity) const {
    constexpr auto expansion = teos10::expansion();
    constexpr auto contraction = teos10::contraction();
    const V s = scaled_salinity(salinity);
    const V alpha = evaluate(expansion, Real(expansion.coefficient[0][0][0]), s, temperature, z);
    const V beta = evaluate(contraction, Real(contraction.coefficient[0][0][0]), s, temperature, z) * reciprocal(s);
    return per_density_ * fma(alpha, d_temperature, -beta * d_salinity);
  }

 private:
  template <class V>
  static OCEAN_INLINE V scaled_salinity(V salinity) {
    return sqrt((salinity + Real(32)) * Real(35 / (40 * 35.16504)));
  }

  /// By Horner's rule, with `constant` as the constant term.
  template <class V>
  static OCEAN_INLINE V evaluate(const teos10::Polynomial& p, Real constant, V s, V temperature, V z) {
    const V ds = s - Real(teos10::s_center);
    const V t = temperature * Real(1.0 / 40);
    const V h = z * Real(-1e-4);
    V in_h{};
    OCEAN_UNROLL
    for (int n = 3; n >= 0; --n) {
      V in_t{};
      OCEAN_UNROLL
      for (int m = 6; m >= 0; --m) {
        V in_s{};
        OCEAN_UNROLL
        for (int l = 6; l >= 0; --l) {
          const Real c = l + m + n == 0 ? constant : Real(p.coefficient[n][m][l]);
          if (l + m <= p.degree[n]) in_s = l + m == p.degree[n] ? splat<V>(c) : fma(in_s, ds, c);
        }
        if (m <= p.degree[n]) in_t = m == p.degree[n] ? in_s : fma(in_t, t, in_s);
      }
      in_h = n == 3 ? in_t : fma(in_h, h, in_t);
    }
    return in_h;
  }

  Real per_density_;
  Real anomaly_;
};

/// Calls `use` with the equation of state as a type.
template <class Real, class Use>
void with_seawater(const Buoyancy& buoyancy, const Use& use) {
  if (buoyancy.equation == EquationOfState::teos10) {
    use(Teos10Seawater<Real>(buoyancy));
  } else {
    use(LinearSeawater<Real>(buoyancy));
  }
}

}  // namespace ocean
