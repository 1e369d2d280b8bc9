#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "drivers/model/model_config.hpp"
#include "drivers/model/prescribed.hpp"
#include "kernels/stepping.hpp"

namespace ocean {

/// A velocity component or a tracer on one tile, with all that is prescribed for it.
template <class Real>
class Prognostic {
 public:
  Prognostic(std::string name, Node node, const ModelConfig& config, const TileGrid<Real>& tile);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Node node() const { return node_; }

  [[nodiscard]] FieldView<Real> view() const { return {now.data(), correction.data(), node_}; }
  /// The new value once the field is stepped, and the old one after `flip`.
  [[nodiscard]] FieldView<Real> other_view() const { return {next.data(), next_correction.data(), node_}; }
  [[nodiscard]] SteppedField<Real> stepped() const;
  [[nodiscard]] Condition<Real> condition(Side side) const;
  [[nodiscard]] const Real* prescribed_top_flux() const { return sides_[static_cast<std::size_t>(Side::top)].data(); }
  [[nodiscard]] std::vector<Forcing<Real>> forcings() const;
  [[nodiscard]] SurfaceRestoring<Real> restoring() const { return {restoring_velocity_, restoring_target_.data()}; }

  /// Whether `next` already holds a tendency to add to. The caller must then leave one there, in every open node.
  bool take_tendency() { return std::exchange(next_holds_tendency_, true); }
  /// `next`, holding a tendency to add to, which may be 0.
  Real* tendency(const Geometry<Real>& geometry);

  void update_prescribed(double time);
  void fill_ghosts(const Geometry<Real>& geometry) const;
  /// Leaves the tendency from forcings, relaxations and fluxes through walls in `next`, if there are any.
  void apply_forcings(const Geometry<Real>& geometry);
  /// Adds to the prescribed top flux what depends on the present value. `inflow` is the forcing of eta, or null.
  void compose_top_flux(const Geometry<Real>& geometry, const Real* inflow) const;
  void apply_lower_limit(const Geometry<Real>& geometry) const;
  /// Makes `next` the present value.
  void flip();

  Field<Real> now, next, memory;
  Field<Real> correction, next_correction;  ///< velocities only
  Field<Real> floor_stress;                 ///< velocities under drag only; it includes the prescribed flux
  Field<Real> computed_flux;  ///< through the top, from the atmosphere or CATKE; it too includes the prescribed flux

 private:
  struct Force {
    Prescribed<Real> source;
    Real rate = 0;
    Prescribed<Real> mask, target;
  };

  std::string name_;
  Node node_;
  std::array<ConditionKind, side_count> kinds_{};
  std::array<Prescribed<Real>, side_count> sides_;
  std::vector<Force> forces_;
  Real restoring_velocity_ = 0;
  Prescribed<Real> restoring_target_;
  bool is_diluted_ = false;
  Field<Real> top_flux_;  ///< only with restoring or dilution
  std::optional<double> least_;
  bool next_holds_tendency_ = false;
};

/// What is prescribed for the field with this name; often nothing.
const FieldConfig& field_config(const ModelConfig& config, const std::string& name);

}  // namespace ocean
