#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grids/boundaries/condition.hpp"
#include "grids/grid.hpp"
#include "grids/partition.hpp"
#include "grids/source.hpp"
#include "kernels/options/atmosphere.hpp"
#include "kernels/options/closures.hpp"
#include "kernels/options/physics.hpp"
#include "kernels/options/schemes.hpp"

namespace ocean {

enum class Precision { f64, f32 };
enum class Stepper { ab2, rk3 };
enum class VerticalCoordinate { z, z_star };

/// A flux is kinematic [q m s-1] and positive along the axis, so a positive top flux removes the quantity.
struct BoundaryCondition {
  using Kind = ConditionKind;
  Kind kind = Kind::flux;
  SharedSource source;  ///< null means no flux, which for a velocity is free slip
};

/// Adds rate * mask * (target - q) to the tendency of q.
struct Relaxation {
  double rate = 0;  ///< [s-1]
  SharedSource mask;
  SharedSource target;
};

/// Adds velocity * (c - target) to a tracer's top flux, where c is its value on the top level.
struct Restoring {
  double velocity = 0;  ///< [m s-1]
  SharedSource target;
};

/// All that is prescribed for one field. Any source may be null.
struct FieldConfig {
  SharedSource initial;                                  ///< replaces the built-in initial state
  std::array<BoundaryCondition, side_count> boundaries;  ///< indexed by Side
  SharedSource forcing;                                  ///< added to the tendency [q s-1]
  std::vector<Relaxation> relaxations;

  // For tracers only. The first two need a flux condition at the top.
  Restoring restoring;
  bool is_diluted = false;      ///< water that the forcing of eta adds holds none of it, not the top level's value
  std::optional<double> least;  ///< each step ends by raising lower values to this
};

/// It needs T and S, and flux conditions at the top of those and of u and v.
struct Atmosphere {
  AirSea constants;
  std::array<SharedSource, Weather::count> weather;  ///< none is null
};

struct CustomForcing;

/// A model, fully resolved and in SI units. The settings check it; the model takes it as valid.
struct ModelConfig {
  Grid grid;
  SharedSource bottom_height;  ///< [m], positive up; null for a flat bottom
  TileCounts tiles;
  bool joins_tiles = false;  ///< those of a rank, where they fill a rectangle
  Precision precision = Precision::f64;
  /// No two fields share memory, and NaN fills land and each buffer that is released. It must change no bit.
  bool checks_buffers = false;

  Stepper stepper = Stepper::ab2;
  VerticalCoordinate coordinate = VerticalCoordinate::z;
  double chi = 0.1;   ///< AB2's off-centring
  int substeps = 30;  ///< the nominal number, spanning two steps

  MomentumScheme momentum_advection;
  TracerScheme tracer_advection;
  Coriolis coriolis;
  Buoyancy buoyancy;
  Closures closures;
  BottomDrag drag;
  std::optional<Atmosphere> atmosphere;
  bool balances_fresh_water = false;  ///< the global mean of the fresh-water flux is taken away in every stage
  /// The numbers of the table [closures], by their settings' keys. A process needs no struct of its own for them.
  std::map<std::string, double> parameters;
  std::vector<std::shared_ptr<const CustomForcing>> custom_forcings;

  /// In order: those of the equation of state ("b", or "T" and "S"), CATKE's "e", then the passive ones.
  std::vector<std::string> tracers;
  InitialState initial_state = InitialState::rest;
  std::uint64_t seed = 0;                     ///< of the initial state's noise
  std::map<std::string, FieldConfig> fields;  ///< by name: "u", "v", "eta" or a tracer

  /// What is prescribed for the field with this name; often nothing.
  [[nodiscard]] const FieldConfig& field(const std::string& name) const {
    static const FieldConfig nothing;
    const auto found = fields.find(name);
    return found != fields.end() ? found->second : nothing;
  }

  /// 0 if it is not set.
  [[nodiscard]] double parameter(const std::string& key) const {
    const auto found = parameters.find(key);
    return found != parameters.end() ? found->second : 0;
  }

  [[nodiscard]] bool levels_move() const { return coordinate == VerticalCoordinate::z_star; }

  /// How many of the first tracers buoyancy depends on.
  [[nodiscard]] std::size_t active_tracer_count() const {
    if (buoyancy.equation == EquationOfState::none) return 0;
    return buoyancy.equation == EquationOfState::buoyancy_tracer ? 1 : 2;
  }

  /// u, v and the tracers.
  [[nodiscard]] std::vector<std::string> stepped_fields() const {
    std::vector<std::string> names{"u", "v"};
    names.insert(names.end(), tracers.begin(), tracers.end());
    return names;
  }
};

}  // namespace ocean
