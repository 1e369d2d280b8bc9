#pragma once

#include "drivers/model/processes/process.hpp"
#include "grids/boundaries/walls.hpp"
#include "kernels/forcing/relaxation.hpp"

namespace ocean::process {

/// What the settings prescribe in the water: forcings, relaxations, and fluxes through walls.
struct Relaxation : Process {
  static bool is_needed(const ModelConfig& config) {
    return std::ranges::any_of(config.stepped_fields(), [&](const std::string& name) {
      const FieldConfig& field = config.field(name);
      const auto has_source = [&](Side side) {
        return field.boundaries[static_cast<std::size_t>(side)].source != nullptr;
      };
      return field.forcing || !field.relaxations.empty() || std::ranges::any_of(walls, has_source);
    });
  }

  static void declare(const ModelConfig& config, Registry& registry) {
    for (const std::string& name : config.stepped_fields()) {
      const FieldConfig& field = config.field(name);
      registry.add_input({name + ".forcing", field.forcing, location_of(name)});
      for (std::size_t n = 0; n < field.relaxations.size(); ++n) {
        registry.add_input({name + ".mask" + std::to_string(n), field.relaxations[n].mask, location_of(name)});
        registry.add_input({name + ".target" + std::to_string(n), field.relaxations[n].target, location_of(name)});
      }
    }
  }

  /// One for each relaxation. The first also has the field's forcing, which saves a pass.
  template <class Real>
  static std::vector<Forcing<Real>> forcings(const ModelConfig& config, const TileFields<Real>& tile,
                                             const std::string& name) {
    const FieldConfig& field = config.field(name);
    std::vector<Forcing<Real>> all(std::max<std::size_t>(field.relaxations.size(), field.forcing ? 1 : 0));
    for (std::size_t n = 0; n < field.relaxations.size(); ++n) {
      all[n] = {{},
                static_cast<Real>(field.relaxations[n].rate),
                tile.input(name + ".mask" + std::to_string(n)).given(),
                tile.input(name + ".target" + std::to_string(n)).given()};
    }
    if (field.forcing) all[0].source = tile.input(name + ".forcing").given();
    return all;
  }

  template <class Real>
  static void add_momentum_terms(Stage<Real>& stage) {
    for (const char* field : {"u", "v"}) add_terms(stage, field);
  }

  template <class Real>
  static void add_tracer_terms(Stage<Real>& stage) {
    for (const std::string& tracer : stage.config.tracers) add_terms(stage, tracer);
  }

 private:
  template <class Real>
  static void add_terms(Stage<Real>& stage, const std::string& name) {
    const Node node = node_of(location_of(name));
    for (TileFields<Real>& tile : stage.tiles) {
      for (const Forcing<Real>& forcing : forcings(stage.config, tile, name)) {
        apply_forcing(tile.geometry(), tile.view(name), forcing, tile.workspace.add_to_tendency(name));
      }
      for (const Side side : walls) {
        const Condition<Real> condition = tile.condition(name, side);
        if (!condition.has_flux() || !meets_wall(tile.geometry(), node, side, 0)) continue;
        add_wall_flux(tile.geometry(), node, side, condition, tile.full_tendency(name));
      }
    }
  }
};

}  // namespace ocean::process
