#pragma once

#include "drivers/model/processes/process.hpp"
#include "kernels/closures/catke/catke.hpp"

namespace ocean::process {

/// CATKE steps its turbulent kinetic energy e, and gives VerticalMixing the coefficients that follow from it.
struct Catke : Process {
  static bool is_needed(const ModelConfig& config) { return config.closures.catke.has_value(); }

  static void declare(const ModelConfig& config, Registry& registry) {
    registry.add(
        {{"e.Jb", ccc, false, FieldRole::memory, "m2 s-3", "time-filtered upward buoyancy flux at the surface"},
         Halo::fold});
    if (config.stepper == Stepper::rk3) registry.add_2d("e.Jb.start", ccc);
    registry.add_2d("e.computed_flux", ccc);
    registry.add_2d("buoyancy.surface_flux", ccc, Halo::fold);
    registry.add_3d("catke.viscosity", ccf, Halo::one_column);
    registry.add_3d("catke.diffusivity", ccf, Halo::fold);
    registry.add_3d("catke.last_viscosity", ccf, Halo::none, "vertical.scratch");
  }

  template <class Real>
  static void update_columns(Stage<Real>& stage) {
    const auto caps = stage.config.closures.catke.value_or(ocean::Catke{});
    for (TileFields<Real>& tile : stage.tiles) {
      if (!stage.was_stepped) {
        compute_catke_coefficients(caps, turbulence(tile));
        continue;
      }
      std::swap(tile.workspace.memory_of("catke.viscosity"), tile.workspace.memory_of("catke.last_viscosity"));
      step_catke<Real>(caps, turbulence(tile),
                       {.stepping = stage.stepping,
                        .start_velocity = start_velocity(tile, stage.stepping.kind),
                        .last_viscosity = tile["catke.last_viscosity"],
                        .last_energy = tile["e.next"],
                        .energy_history = tile[history_of(stage.config, "e")],
                        .buoyancy_flux = tile["buoyancy.surface_flux"],
                        .start_filtered_flux = tile.find("e.Jb.start")});
      tile.release("catke.last_viscosity");
    }
  }

  template <class Real>
  static void update_with_halos(Stage<Real>& stage) {
    for (TileFields<Real>& tile : stage.tiles) {
      compute_energy_flux<Real>(tile.geometry(),
                                {{tile.condition("u", Side::top).flux(), tile.condition("v", Side::top).flux()},
                                 tile["buoyancy.surface_flux"],
                                 tile.input(condition_of("e", Side::top)).view(),
                                 tile["e.computed_flux"]});
    }
  }

 private:
  template <class Real>
  static Turbulence<Real> turbulence(const TileFields<Real>& tile) {
    return {tile.geometry(),         tile.velocity(),          tile["N2"], tile["e"], tile["e.Jb"],
            tile["catke.viscosity"], tile["catke.diffusivity"]};
  }

  /// At the start of the step. Right after a stage, `.next` holds the velocity that the stage began with.
  template <class Real>
  static Velocity<Real> start_velocity(const TileFields<Real>& tile, StageKind kind) {
    const Velocity<Real> last = tile.velocity(".next");
    if (kind == StageKind::adams_bashforth) return last;
    if (kind == StageKind::first_runge_kutta) {
      remember_closing_faces<Real>(tile.geometry(), last.component(X), tile["u.start"]);
      remember_closing_faces<Real>(tile.geometry(), last.component(Y), tile["v.start"]);
    }
    return {tile.uv(".start"), {}};
  }
};

}  // namespace ocean::process
