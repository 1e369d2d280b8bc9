#include "kernels/diagnostics/diagnostics.hpp"

#include <array>

#include "kernels/diagnostics/measure.hpp"
#include "kernels/dynamics/vorticity.hpp"
#include "kernels/seawater/equation_of_state.hpp"

// A diagnostic is a struct with its `info` and its `value` at a node, and is named in `all_diagnostics`. If it needs
// buoyancy, `value` also takes the equation of state.

namespace ocean {
namespace {

using Needs = DiagnosticInfo::Needs;

/// At the cell's centre.
template <Axis A, class Real>
OCEAN_INLINE Real mean_velocity(const OceanView<Real>& ocean, const MeasuredNode<Real>& at) {
  return mean_to_center<A>([&](const Point<Real>& q) { return velocity_at(ocean.velocity, A, at.land, q); }, at.p);
}

struct EastwardVelocity {
  static constexpr DiagnosticInfo info{"u_east", "m s-1", "eastward velocity", "eastward_sea_water_velocity",
                                       ccc,      true,    Reduction::none,     Needs::heading};

  template <class Real>
  static OCEAN_INLINE double value(const OceanView<Real>& ocean, const MeasuredNode<Real>& at) {
    return mean_velocity<X>(ocean, at) * ocean.x_east(at.p) - mean_velocity<Y>(ocean, at) * ocean.x_north(at.p);
  }
};

struct NorthwardVelocity {
  static constexpr DiagnosticInfo info{"v_north", "m s-1", "northward velocity", "northward_sea_water_velocity",
                                       ccc,       true,    Reduction::none,      Needs::heading};

  template <class Real>
  static OCEAN_INLINE double value(const OceanView<Real>& ocean, const MeasuredNode<Real>& at) {
    return mean_velocity<X>(ocean, at) * ocean.x_north(at.p) + mean_velocity<Y>(ocean, at) * ocean.x_east(at.p);
  }
};

struct Vorticity {
  static constexpr DiagnosticInfo info{"vorticity", "s-1", "relative vorticity", "ocean_relative_vorticity", ffc, true};

  template <class Real>
  static OCEAN_INLINE double value(const OceanView<Real>& ocean, const MeasuredNode<Real>& at) {
    const auto velocity = [&](Axis a, const Point<Real>& q) { return velocity_at(ocean.velocity, a, at.land, q); };
    return relative_vorticity(at.metrics, velocity, at.p);
  }
};

/// The flow through a column's western face.
struct BarotropicStreamfunction {
  static constexpr DiagnosticInfo info{
      "barotropic_streamfunction", "m3 s-1", "barotropic streamfunction", "ocean_barotropic_streamfunction", fcc, false,
      Reduction::barotropic};

  template <class Real>
  static OCEAN_INLINE double value(const OceanView<Real>& ocean, const MeasuredNode<Real>& at) {
    return double{ocean.transport.x(at.p)} * at.metrics.template spacing<Y>(fc, at.p);
  }
};

/// The flow through a cell's southern face.
struct OverturningStreamfunction {
  static constexpr DiagnosticInfo info{"overturning_streamfunction",
                                       "m3 s-1",
                                       "overturning streamfunction of the resolved flow",
                                       "ocean_meridional_overturning_streamfunction",
                                       cfc,
                                       true,
                                       Reduction::overturning};

  template <class Real>
  static OCEAN_INLINE double value(const OceanView<Real>& ocean, const MeasuredNode<Real>& at) {
    return double{velocity_at(ocean.velocity, Y, at.land, at.p)} * at.metrics.template area_per_dz<Y>(at.p) *
           at.geometry.levels.thickness(cf, at.p).dz;
  }
};

struct Volume {
  static constexpr DiagnosticInfo info{"volume", "m3",  "total volume",  "sea_water_volume",
                                       ccc,      false, Reduction::total};

  template <class Real>
  static OCEAN_INLINE double value(const OceanView<Real>& ocean, const MeasuredNode<Real>& at) {
    return at.area() * (double{at.geometry.depth[cc](at.p)} + ocean.eta(at.p));
  }
};

struct KineticEnergy {
  static constexpr DiagnosticInfo info{"kinetic_energy", "J", "total kinetic energy", "", ccc, false, Reduction::total,
                                       Needs::nothing,   true};

  template <class Real>
  static OCEAN_INLINE double value(const OceanView<Real>& ocean, const MeasuredNode<Real>& at) {
    const auto u_squared = [&](const Point<Real>& q) { return square(velocity_at(ocean.velocity, X, at.land, q)); };
    const auto v_squared = [&](const Point<Real>& q) { return square(velocity_at(ocean.velocity, Y, at.land, q)); };
    return at.integral(
        [&](const Point<Real>& q) { return (mean_to_center<X>(u_squared, q) + mean_to_center<Y>(v_squared, q)) / 2; });
  }
};

/// The depth at which water, if brought to the surface, is denser than the top level by 0.03 kg m-3: the threshold of
/// de Boyer Montegut et al. (2004).
struct MixedLayerDepth {
  static constexpr DiagnosticInfo info{"mixed_layer_depth",
                                       "m",
                                       "mixed-layer depth",
                                       "ocean_mixed_layer_thickness_defined_by_sigma_theta",
                                       ccc,
                                       false,
                                       Reduction::none,
                                       Needs::buoyancy};

  template <class Real, class Seawater>
  static OCEAN_INLINE double value(const OceanView<Real>& ocean, const MeasuredNode<Real>& at,
                                   const Seawater& seawater) {
    const auto buoyancy = [&](const Point<Real>& q) {
      return seawater.buoyancy(ocean.tracers.temperature(q), ocean.tracers.salinity(q), Real(0));
    };
    const Levels<Real>& levels = at.geometry.levels;
    const Real sigma = at.metrics.sigma(cc, at.p);
    Real above = buoyancy(at.p);
    const Real base = above - static_cast<Real>(0.03 * ocean.buoyancy.gravity / ocean.buoyancy.reference_density);
    for (Point<Real> q = previous<Z>(at.p); q.k >= at.bottom(); q = previous<Z>(q)) {
      const Real here = buoyancy(q);
      if (here < base)
        return (levels.distance_above(cc, q).dz * (above - base) / (above - here) - levels.z(q.k + 1)) * sigma;
      above = here;
    }
    return at.geometry.depth[cc](at.p) * sigma;
  }
};

struct NoSeawater {};

template <class Definition, class Real, class Seawater = NoSeawater>
struct Evaluate {
  OceanView<Real> ocean;
  Seawater seawater;

  OCEAN_INLINE double operator()(const MeasuredNode<Real>& at) const {
    if constexpr (std::is_same_v<Seawater, NoSeawater>) {
      return Definition::value(ocean, at);
    } else {
      return Definition::value(ocean, at, seawater);
    }
  }
};

template <class Definition, class Real>
void launch(const Geometry<Real>& geometry, const OceanView<Real>& ocean, const Measurement& where) {
  if constexpr (Definition::info.needs == Needs::buoyancy) {
    with_seawater<Real>(ocean.buoyancy, [&]<class Seawater>(const Seawater& seawater) {
      measure_with(geometry, Evaluate<Definition, Real, Seawater>{ocean, seawater}, where);
    });
  } else {
    measure_with(geometry, Evaluate<Definition, Real>{ocean, {}}, where);
  }
}

template <class... Definitions>
std::array<Diagnostic, sizeof...(Definitions)> table_of() {
  return {Diagnostic{Definitions::info, {launch<Definitions, double>, launch<Definitions, float>}}...};
}

}  // namespace

std::span<const Diagnostic> all_diagnostics() {
  static const auto table = table_of<EastwardVelocity, NorthwardVelocity, Vorticity, BarotropicStreamfunction,
                                     OverturningStreamfunction, Volume, KineticEnergy, MixedLayerDepth>();
  return table;
}

}  // namespace ocean
