#pragma once

#include "drivers/model/processes/isopycnal_mixing.hpp"
#include "drivers/model/processes/process.hpp"
#include "kernels/closures/vertical.hpp"

namespace ocean::process {

/// One implicit solve for all vertical mixing: constant coefficients, convective adjustment, CATKE's coefficients and
/// the vertical part of Redi's diffusion.
struct VerticalMixing : Process {
  /// The viscosity or the diffusivity.
  struct Coefficient {
    const char* name;
    double Mixing::*member;

    [[nodiscard]] bool is_viscosity() const { return member == &Mixing::viscosity; }
    [[nodiscard]] bool has_redi(const Closures& c) const {
      return !is_viscosity() && c.isopycnal && c.isopycnal->symmetric > 0;
    }
    [[nodiscard]] bool has_convection(const Closures& c) const {
      return c.convective_adjustment &&
             c.convective_adjustment->convective.*member + c.convective_adjustment->background.*member > 0;
    }
    [[nodiscard]] bool is_used(const Closures& c) const {
      return c.vertical.*member > 0 || c.catke || has_convection(c) || has_redi(c);
    }
    /// The field of all parts but the constant one. Where that is CATKE's alone, it is not stored again.
    [[nodiscard]] std::string varying() const { return std::string("varying.") + name; }
    [[nodiscard]] std::string turbulent() const { return std::string("catke.") + name; }
    [[nodiscard]] std::string total() const { return std::string("vertical_") + name; }
  };
  static constexpr Coefficient viscosity{"viscosity", &Mixing::viscosity};
  static constexpr Coefficient diffusivity{"diffusivity", &Mixing::diffusivity};

  static bool is_needed(const ModelConfig& config) {
    return viscosity.is_used(config.closures) || diffusivity.is_used(config.closures);
  }

  static void declare(const ModelConfig& config, Registry& registry) {
    const Closures& closures = config.closures;
    registry.add_3d("vertical.scratch", ccf);
    for (const Coefficient& c : {viscosity, diffusivity}) {
      if (!c.is_used(closures)) continue;
      registry.add(computed_field({c.total(), ccf, true, FieldRole::diagnostic, "m2 s-1",
                                   std::string("vertical ") + c.name + " of all closures"}));
      if (c.has_convection(closures) || c.has_redi(closures)) registry.add_3d(c.varying(), ccf);
    }
    if (!closures.convective_adjustment) return;
    registry.add(Stratification::n2(Halo::one_column));
    registry.add_2d("N2.bottom", ccc, Halo::one_column);
  }

  template <class Real>
  static void add_momentum_terms(Stage<Real>& stage) {
    for (const char* field : {"u", "v"}) add_boundary_fluxes(stage, field, viscosity);
  }

  template <class Real>
  static void add_tracer_terms(Stage<Real>& stage) {
    for (const std::string& tracer : diffused_tracers(stage.config)) add_boundary_fluxes(stage, tracer, diffusivity);
  }

  template <class Real>
  static void solve_for_velocity(Stage<Real>& stage) {
    solve(stage, viscosity, fc, {"u.next"});
    solve(stage, viscosity, cf, {"v.next"});
  }

  template <class Real>
  static void solve_for_tracers(Stage<Real>& stage) {
    solve(stage, diffusivity, cc, diffused_tracers(stage.config));
  }

  template <class Real>
  static void update_with_halos(Stage<Real>& stage) {
    Branches branches;
    for (TileFields<Real>& tile : stage.tiles) {
      for (const Coefficient& c : {viscosity, diffusivity}) {
        const Field<Real> sum = tile.find(c.varying());
        if (!sum) continue;
        VerticalCoefficient<Real> varying = parts(stage.config.closures, tile, c);
        varying.constant = 0;
        const Extent columns = tile.geometry().cells.grown(c.is_viscosity() ? 1 : 0, 0);
        branches.add([&] { sum_coefficient<Real>(tile.geometry(), columns, stage.config.closures, varying, sum); });
      }
    }
  }

  template <class Real>
  static void compute(const ModelConfig& config, const TileFields<Real>& tile, const std::string& name) {
    for (const Coefficient& c : {viscosity, diffusivity}) {
      if (name != c.total()) continue;
      sum_coefficient<Real>(tile.geometry(), tile.geometry().cells, config.closures, parts(config.closures, tile, c),
                            tile[name]);
    }
  }

 private:
  /// CATKE solves for its own tracer.
  static std::vector<std::string> diffused_tracers(const ModelConfig& config) {
    std::vector<std::string> tracers = config.tracers;
    if (config.closures.catke) std::erase(tracers, "e");
    return tracers;
  }

  template <class Real>
  static VerticalCoefficient<Real> parts(const Closures& closures, const TileFields<Real>& tile, const Coefficient& c) {
    VerticalCoefficient<Real> all{.constant = static_cast<Real>(closures.vertical.*c.member),
                                  .turbulent = tile.find(c.turbulent())};
    if (const auto& adjustment = closures.convective_adjustment) {
      all.stratification = tile["N2"];
      all.where_stable = static_cast<Real>(adjustment->background.*c.member);
      all.where_unstable = static_cast<Real>(adjustment->convective.*c.member);
    }
    if (c.has_redi(closures)) all.isopycnals = IsopycnalMixing::gradients(tile);
    return all;
  }

  /// Those that a value or a gradient at the top or the bottom brings about.
  template <class Real>
  static void add_boundary_fluxes(Stage<Real>& stage, const std::string& field, const Coefficient& c) {
    for (TileFields<Real>& tile : stage.tiles) {
      for (const Side side : {Side::bottom, Side::top}) {
        const Condition<Real> condition = tile.condition(field, side);
        if (!condition.sets_ghost()) continue;
        add_boundary_diffusion<Real>(tile.geometry(),
                                     {tile.view(field), side, condition, parts(stage.config.closures, tile, c),
                                      side == Side::bottom ? tile.find("N2.bottom") : Field<Real>()},
                                     tile.full_tendency(field));
      }
    }
  }

  template <class Real>
  static void solve(Stage<Real>& stage, const Coefficient& c, Node node, const std::vector<std::string>& names) {
    if (!c.is_used(stage.config.closures)) return;
    for (TileFields<Real>& tile : stage.tiles) {
      std::vector<View3D<Real>> fields;
      fields.reserve(names.size());
      for (const std::string& name : names) fields.push_back(tile[name]);
      const Field<Real> varying = tile.find(c.varying());
      solve_vertical<Real>(
          {tile.geometry(), stage.stepping.dt, static_cast<Real>(stage.config.closures.vertical.*c.member),
           varying ? varying : tile.find(c.turbulent()), tile["vertical.scratch"]},
          node, fields);
      tile.release("vertical.scratch");
    }
  }
};

}  // namespace ocean::process
