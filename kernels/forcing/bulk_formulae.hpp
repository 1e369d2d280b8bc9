#pragma once

// The turbulent fluxes between air and sea by similarity theory, after Large and Yeager (2004, 2009).

#include <algorithm>
#include <cmath>

#include "core/inline.hpp"

namespace ocean::bulk {

inline constexpr double von_karman = 0.4;
inline constexpr double zero_celsius = 273.15;     ///< [K]
inline constexpr double vapour_lightness = 0.608;  ///< in the virtual temperature T (1 + 0.608 q)

/// [kg kg-1], of air at this temperature [degC], pressure [Pa] and relative humidity, by Buck's (1981) formula.
template <class Real>
OCEAN_INLINE Real specific_humidity(Real temperature, Real pressure, Real relative) {
  const Real vapour = relative * Real(611.21) * std::exp(Real(17.502) * temperature / (Real(240.97) + temperature));
  return Real(0.622) * vapour / (pressure - Real(0.378) * vapour);
}

/// The square root of the drag coefficient at 10 m in neutral air, for a wind there [m s-1].
template <class Real>
OCEAN_INLINE Real neutral_drag_root(Real wind) {
  const Real cubed = wind * wind * wind;
  const Real below_hurricanes =
      Real(2.7) / wind + Real(0.142) + wind * Real(1 / 13.09) - Real(3.14807e-10) * cubed * cubed;
  return std::sqrt(Real(1e-3) * (wind < 33 ? below_hurricanes : Real(2.34)));
}

/// By how much stability bends the logarithmic profile of wind, at zeta = height / Obukhov length.
template <class Real>
OCEAN_INLINE Real psi_momentum(Real zeta) {
  if (zeta >= 0) return -5 * zeta;
  const Real x2 = std::sqrt(1 - 16 * zeta);
  const Real x = std::sqrt(x2);
  return std::log((1 + x) * (1 + x) * (1 + x2) / 8) - 2 * std::atan(x) + Real(1.5707963267948966);
}

/// The same for temperature and humidity.
template <class Real>
OCEAN_INLINE Real psi_scalar(Real zeta) {
  return zeta >= 0 ? -5 * zeta : 2 * std::log((1 + std::sqrt(1 - 16 * zeta)) / 2);
}

/// Potential temperature [degC] and specific humidity [kg kg-1].
template <class Real>
struct Air {
  Real temperature, humidity;
};

/// At the height of the wind.
template <class Real>
struct Transfer {
  Real drag, heat, moisture;
  Real wind;  ///< [m s-1], kept above a calm
  Air<Real> air;
};

template <class Real>
class SurfaceLayer {
 public:
  /// The heights [m] of the wind and of the air's other properties.
  SurfaceLayer(double wind_height, double air_height, double gravity)
      : wind_height_(Real(wind_height)),
        air_height_(Real(air_height)),
        above_ten_(Real(std::log(wind_height / 10))),
        above_wind_(Real(std::log(air_height / wind_height))),
        gravity_(Real(gravity)) {}

  /// `wind` is relative to the current [m s-1], and `surface` is the air that touches the sea.
  [[nodiscard]] OCEAN_INLINE Transfer<Real> transfer(Real wind, const Air<Real>& given,
                                                     const Air<Real>& surface) const {
    constexpr int iterations = 5;
    constexpr Real per_karman = 1 / von_karman;
    wind = std::max(wind, Real(0.5));
    Air<Real> air = given;
    Real neutral = neutral_drag_root(wind);
    // Each of these turns a difference across the layer into its turbulent scale.
    Real momentum = neutral;
    Real heat = neutral_heat(lift(air, air.temperature - surface.temperature, air.humidity - surface.humidity));
    Real moisture = neutral_moisture;

    for (int n = 0; n < iterations; ++n) {
      const Real friction = momentum * wind;
      const Real warmth = heat * (air.temperature - surface.temperature);
      const Real wetness = moisture * (air.humidity - surface.humidity);
      const Real per_length = Real(von_karman) * gravity_ * lift(air, warmth, wetness) / (friction * friction);
      const auto stability = [&](Real height) { return std::min(std::max(height * per_length, Real(-10)), Real(10)); };
      const Real zeta = stability(wind_height_);
      const Real psi = psi_scalar(zeta);

      const Real shift = (above_wind_ + psi - psi_scalar(stability(air_height_))) * per_karman;
      air = {given.temperature - warmth * shift, std::max(given.humidity - wetness * shift, Real(0))};

      const Real wind_profile = (above_ten_ - psi_momentum(zeta)) * per_karman;
      const Real scalar_profile = (above_ten_ - psi) * per_karman;
      neutral = neutral_drag_root(std::max(wind / (1 + neutral * wind_profile), Real(0.25)));
      momentum = neutral / (1 + neutral * wind_profile);
      heat = neutral_heat(zeta) / (1 + neutral_heat(zeta) * scalar_profile);
      moisture = neutral_moisture / (1 + neutral_moisture * scalar_profile);
    }
    return {momentum * momentum, momentum * heat, momentum * moisture, wind, air};
  }

 private:
  static constexpr Real neutral_moisture = 34.6e-3;
  static OCEAN_INLINE Real neutral_heat(Real stability) { return stability > 0 ? Real(18e-3) : Real(32.7e-3); }

  /// The relative change of virtual temperature for these changes of temperature and humidity.
  static OCEAN_INLINE Real lift(const Air<Real>& air, Real warmer, Real wetter) {
    return warmer / (air.temperature + Real(zero_celsius)) + wetter / (air.humidity + Real(1 / vapour_lightness));
  }

  Real wind_height_, air_height_;
  Real above_ten_, above_wind_;  ///< logarithms of ratios of heights
  Real gravity_;
};

}  // namespace ocean::bulk
