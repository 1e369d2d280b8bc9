#pragma once

#include "core/loops/lanes.hpp"
#include "kernels/options/physics.hpp"
#include "kernels/seawater/teos10_tables.hpp"

namespace ocean {

/// A polynomial of TEOS-10. Its coefficients travel with a kernel's arguments, where a GPU reads them for free; as
/// literals, each would take two more instructions.
template <class Real, int Degree0, int Degree1, int Degree2, int Degree3>
class Teos10Polynomial {
 public:
  explicit Teos10Polynomial(const teos10::Polynomial& p, double added = 0) {
    for_each_term([&](int index, int n, int m, int l) {
      coefficients_[index] = Real(p.coefficient[n][m][l] + (n + m + l == 0 ? added : 0));
    });
  }

  /// By Horner's rule.
  template <class V>
  OCEAN_INLINE V operator()(V s, V temperature, V z) const {
    const V ds = s - Real(teos10::s_center);
    const V t = temperature * Real(1.0 / 40);
    const V h = z * Real(-1e-4);
    V in_s{}, in_t{}, in_h{};
    for_each_term([&](int index, int n, int m, int l) {
      in_s = l + m == degree(n) ? splat<V>(coefficients_[index]) : fma(in_s, ds, coefficients_[index]);
      if (l == 0) in_t = m == degree(n) ? in_s : fma(in_t, t, in_s);
      if (l == 0 && m == 0) in_h = n == 3 ? in_t : fma(in_h, h, in_t);
    });
    return in_h;
  }

 private:
  /// In s and t together, of the terms with h^n.
  static constexpr int degree(int n) { return n == 0 ? Degree0 : n == 1 ? Degree1 : n == 2 ? Degree2 : Degree3; }
  static constexpr int terms(int n) { return (degree(n) + 1) * (degree(n) + 2) / 2; }

  template <class Body>
  static OCEAN_INLINE void for_each_term(const Body& body) {
    int index = 0;
    OCEAN_UNROLL
    for (int n = 3; n >= 0; --n) {
      OCEAN_UNROLL
      for (int m = Degree0; m >= 0; --m) {
        OCEAN_UNROLL
        for (int l = Degree0; l >= 0; --l) {
          if (l + m <= degree(n)) body(index++, n, m, l);
        }
      }
    }
  }

  Real coefficients_[terms(0) + terms(1) + terms(2) + terms(3)];
};

/// TEOS-10, for conservative temperature [degC], absolute salinity [g kg-1] and height z [m].
template <class Real>
class Teos10Seawater {
 public:
  explicit Teos10Seawater(const Buoyancy& b)
      : per_density_(Real(b.gravity / b.reference_density)), anomaly_(density, -b.reference_density) {}

  /// [m s-2]
  template <class V>
  [[nodiscard]] OCEAN_INLINE V buoyancy(V temperature, V salinity, V z) const {
    return -per_density_ * anomaly_(scaled_salinity(salinity), temperature, z);
  }

  /// The change of buoyancy [m s-2] for small changes of temperature and salinity at a fixed depth.
  template <class V>
  [[nodiscard]] OCEAN_INLINE V change(V temperature, V salinity, V z, V d_temperature, V d_salinity) const {
    const V s = scaled_salinity(salinity);
    const V beta = contraction_(s, temperature, z) * reciprocal(s);
    return per_density_ * fma(expansion_(s, temperature, z), d_temperature, -beta * d_salinity);
  }

 private:
  template <class V>
  static OCEAN_INLINE V scaled_salinity(V salinity) {
    return sqrt((salinity + Real(32)) * Real(35 / (40 * 35.16504)));
  }

  static constexpr teos10::Polynomial density = teos10::density();
  static constexpr teos10::Polynomial expansion = teos10::expansion();
  static constexpr teos10::Polynomial contraction = teos10::contraction();

  Real per_density_;
  Teos10Polynomial<Real, 6, 4, 2, 1> anomaly_;
  Teos10Polynomial<Real, 5, 3, 1, 0> expansion_{expansion};
  Teos10Polynomial<Real, 5, 3, 1, 0> contraction_{contraction};
};

}  // namespace ocean
