#pragma once

#include <string>
#include <unordered_map>

#include "drivers/model/halo_plan.hpp"
#include "drivers/model/prescribed.hpp"
#include "drivers/model/state.hpp"
#include "drivers/model/workspace.hpp"
#include "kernels/dynamics/barotropic/barotropic.hpp"
#include "kernels/dynamics/stepping.hpp"
#include "kernels/seawater/active_tracers.hpp"

namespace ocean {

/// The two components of a horizontal vector.
template <class Real>
struct FieldPair {
  Field<Real> x, y;

  template <class T, int Rank>
  operator VectorView<T, Rank>() const {  // NOLINT(google-explicit-constructor)
    return {x, y};
  }
};

/// All that the registry lists, on one tile, by name and in the forms that kernels take.
template <class Real>
class TileFields {
 public:
  TileFields(const ModelConfig& config, const Registry& registry, const Tile& tile, const HaloPlan& halos);

  /// What the constructor allocates [bytes].
  static double bytes_needed(const ModelConfig& config, const Registry& registry, const Box& cells,
                             const HaloPlan& halos);

  [[nodiscard]] const Geometry<Real>& geometry() const { return grid.geometry(); }

  /// Throws if there is none.
  Field<Real> operator[](const std::string& name) const;
  /// An unallocated field, which gives null views, if there is none.
  [[nodiscard]] Field<Real> find(const std::string& name) const;
  /// The components "u" and "v", or "U" and "V", with an ending such as ".next".
  [[nodiscard]] FieldPair<Real> uv(const std::string& part) const { return {find("u" + part), find("v" + part)}; }
  [[nodiscard]] FieldPair<Real> transports(const std::string& part) const {
    return {find("U" + part), find("V" + part)};
  }

  /// It holds nothing if there is none.
  [[nodiscard]] const Prescribed<Real>& input(const std::string& name) const;
  [[nodiscard]] const Real* profile(const std::string& name) const { return profiles_.at(name).data(); }
  /// Brings the inputs to this model time [s].
  void update_inputs(double time);
  void read_inputs_ahead() {
    for (Prescribed<Real>* values : changing_inputs_) values->read_ahead();
  }

  [[nodiscard]] Velocity<Real> velocity(const std::string& part = {}) const {
    return {uv(part), uv(".correction" + part)};
  }
  [[nodiscard]] BarotropicState<Real> barotropic(const std::string& part = {}) const {
    return {find("eta" + part), transports(part)};
  }
  /// Null without buoyancy.
  [[nodiscard]] ActiveTracers<Real> active_tracers() const;
  /// The forcing of eta [m s-1], or null.
  [[nodiscard]] View2D<const Real> inflow() const { return first_of({"eta.computed_flux"}, "eta.forcing"); }

  // These are for u, v and the tracers.

  [[nodiscard]] FieldView<Real> view(const std::string& field) const;
  /// At the top, a flux is all that processes have added to what is prescribed: in `.computed_flux` those that do not
  /// depend on the field itself, and in `.top_flux` the rest.
  [[nodiscard]] Condition<Real> condition(const std::string& field, Side side) const;
  [[nodiscard]] SteppedField<Real> stepped(const std::string& field) const;
  /// The field's tendency, set to 0 if it has no terms yet, for a kernel that adds to a few nodes only.
  View3D<Real> full_tendency(const std::string& field);
  /// Sets the ghosts behind walls.
  void fill_ghosts(const std::string& field) const;

  /// The first of these 2-D fields that the model has, or else the input.
  [[nodiscard]] View2D<const Real> first_of(std::initializer_list<std::string> fields,
                                            const std::string& fallback) const;
  void release(const std::string& name) { workspace.release(name, geometry()); }

  TileGrid<Real> grid;
  State<Real> state;
  Workspace<Real> workspace;

 private:
  const ModelConfig* config_;
  std::unordered_map<std::string, Prescribed<Real>> inputs_;
  std::vector<Prescribed<Real>*>
      changing_inputs_;  ///< in the registry's order, so that every rank meets the same error first
  std::map<std::string, DeviceArray<Real>> profiles_;
};

}  // namespace ocean
