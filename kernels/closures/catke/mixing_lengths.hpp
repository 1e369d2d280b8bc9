#pragma once

// The mixing lengths of CATKE (Wagner et al. 2025, JAMES), with that paper's calibration.

#include "kernels/numerics/operators.hpp"

namespace ocean::catke {

/// For one of the four lengths: its stability function, and its share of the two convective lengths.
struct Shape {
  double unstable, low_ri, high_ri;
  double convective, entraining;
};

constexpr Shape momentum() { return {0.370, 0.361, 0.242, 3.705, 0}; }
constexpr Shape tracer() { return {0.572, 0.369, 0.098, 4.793, 0.112}; }
constexpr Shape energy() { return {1.447, 7.863, 0.548, 3.642, 0}; }
constexpr Shape dissipation() { return {0.923, 1.604, 0.579, 3.254, 0}; }

inline constexpr double surface_distance = 1.131;
inline constexpr double floor_distance = 0.28;
inline constexpr double sheared_plume = 0.505;
inline constexpr double lowest_ri = 0.254;
inline constexpr double ri_range = 1.02;
inline constexpr double stress_input = 3.179;
inline constexpr double convection_input = 0.383;
inline constexpr double least_energy = 1e-9;                  ///< [m2 s-2]
inline constexpr double least_speed = 3.1622776601683795e-5;  ///< its square root
inline constexpr double least_buoyancy_flux = 1e-11;          ///< [m2 s-3]
inline constexpr double negative_energy_damping = 1.0 / 60;   ///< [s-1]
inline constexpr double least_shear = 1e-20;                  ///< [s-2]

/// The square root of a value that may be negative. It has a reciprocal.
template <class V>
OCEAN_INLINE V root_above_zero(V value) {
  return sqrt(max(value, Scalar<V>(1e-30)));
}

/// w* [m s-1], from `root_above_zero` of e.
template <class V>
OCEAN_INLINE V turbulent_speed(V root) {
  return max(root, Scalar<V>(least_speed));
}

/// The mean flow at a face or a centre.
template <class V>
struct MeanFlow {
  V n2, shear2, richardson;
  V n2_above;  ///< at the next node up

  static OCEAN_INLINE MeanFlow on_face(V n2, V shear2, V n2_above) {
    return {n2, shear2, n2 * reciprocal(max(shear2, Scalar<V>(least_shear))), n2_above};
  }
};

/// What is the same for a whole column.
template <class V>
struct WaterColumn {
  V sigma;
  V depth;          ///< at rest [m]
  V buoyancy_flux;  ///< Jb [m2 s-3]
};

/// What the lengths [m] at one node share.
template <class V>
class Lengths {
  using Real = Scalar<V>;

 public:
  /// `z` is the node's height at rest, and `w_below` and `w_above` are the turbulent speeds on its two sides.
  OCEAN_INLINE Lengths(const WaterColumn<V>& water, Real z, const MeanFlow<V>& flow, V w_below, V w_above)
      : speed_(Real(0.5) * (w_below + w_above)),
        longest_(water.sigma * water.depth),
        richardson_(flow.richardson),
        ramp_(min(max((flow.richardson - Real(lowest_ri)) * Real(1 / ri_range), Real(0)), Real(1))) {
    const V depth = -z * water.sigma;
    const V distance = min(Real(surface_distance) * depth, Real(floor_distance) * water.sigma * (z + water.depth));
    stable_ = min(distance, speed_ * reciprocal(root_above_zero(flow.n2)));

    const Real least = least_buoyancy_flux;
    const auto convects = water.buoyancy_flux > least && flow.n2 < 0;
    const auto entrains = water.buoyancy_flux > least && flow.n2 > 0 && flow.n2_above < 0;
    if (!any(convects || entrains)) return;
    const V per_flux = reciprocal(select(convects, water.buoyancy_flux, speed_ * flow.n2) + least);
    const V cubed = Real(0.5) * (w_below * square(w_below) + w_above * square(w_above));
    const V unsheared = fma(Real(-sheared_plume) * depth * speed_, flow.shear2 * per_flux, Real(1));
    convective_ = zero_unless(convects, unsheared * cubed * per_flux);
    entraining_ = zero_unless(entrains, water.buoyancy_flux * per_flux);
  }

  /// [m2 s-1], on a face.
  [[nodiscard]] OCEAN_INLINE V coefficient(const Shape& shape, Real cap) const {
    return min(speed_ * length(shape, stability(shape)), cap);
  }

  /// At a centre.
  [[nodiscard]] OCEAN_INLINE V of_dissipation() const {
    return length(dissipation(), reciprocal(stability(dissipation())));
  }

 private:
  [[nodiscard]] OCEAN_INLINE V stability(const Shape& shape) const {
    return select(richardson_ < 0, splat<V>(Real(shape.unstable)),
                  fma(Real(shape.high_ri - shape.low_ri), ramp_, Real(shape.low_ri)));
  }

  [[nodiscard]] OCEAN_INLINE V length(const Shape& shape, V factor) const {
    V plume = Real(shape.convective) * convective_;
    if (shape.entraining != 0) plume = fma(Real(shape.entraining), entraining_, plume);
    return min(longest_, max(factor * stable_, plume));
  }

  V speed_;
  V longest_;
  V richardson_;
  V ramp_;
  V stable_;
  V convective_{};
  V entraining_{};
};

}  // namespace ocean::catke
