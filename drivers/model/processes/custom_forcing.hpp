#pragma once

#include "core/error.hpp"
#include "drivers/model/custom/coordinate_source.hpp"
#include "drivers/model/custom/forcing.hpp"
#include "drivers/model/processes/process.hpp"

namespace ocean::process {

/// The terms that other programs add through the library.
struct CustomForcing : Process {
  static bool is_needed(const ModelConfig& config) { return !config.custom_forcings.empty(); }

  static void declare(const ModelConfig& config, Registry& registry) {
    for (const auto& forcing : config.custom_forcings) check(*forcing, config.stepped_fields());
    for (const std::string& name : config.stepped_fields()) {
      if (std::ranges::none_of(config.custom_forcings, [&](const auto& forcing) { return forcing->field == name; }))
        continue;
      registry.add_input(
          {name + ".longitude", std::make_shared<CoordinateSource>(&Position::longitude), location_of(name)});
      registry.add_input(
          {name + ".latitude", std::make_shared<CoordinateSource>(&Position::latitude), location_of(name)});
    }
  }

  template <class Real>
  static void add_momentum_terms(Stage<Real>& stage) {
    add_terms(stage, false);
  }

  template <class Real>
  static void add_tracer_terms(Stage<Real>& stage) {
    add_terms(stage, true);
  }

 private:
  static void check(const ocean::CustomForcing& forcing, const std::vector<std::string>& stepped) {
    const auto refusal = [&](const std::string& reason) {
      return InputError("the forcing of " + forcing.field + " " + reason);
    };
    const auto check_name = [&](const std::string& name) {
      if (std::ranges::count(stepped, name) > 0) return;
      throw refusal("names '" + name + "', but only u, v and the model's tracers can be forced or read.");
    };
    check_name(forcing.field);
    std::ranges::for_each(forcing.inputs, check_name);
    if (forcing.inputs.size() > most_forcing_inputs)
      throw refusal("reads more than " + std::to_string(most_forcing_inputs) + " fields. Split it in two.");
  }

  template <class Real>
  static void add_terms(Stage<Real>& stage, bool of_tracers) {
    for (const auto& forcing : stage.config.custom_forcings) {
      const std::string& name = forcing->field;
      if ((location_of(name) == ccc) != of_tracers) continue;
      for (TileFields<Real>& tile : stage.tiles) {
        ForcingCall<Real> call{.geometry = tile.geometry(),
                               .node = node_of(location_of(name)),
                               .longitude = tile.input(name + ".longitude").view(),
                               .latitude = tile.input(name + ".latitude").view(),
                               .time = stage.time,
                               .tendency = tile.full_tendency(name)};
        std::ranges::transform(forcing->inputs, call.inputs,
                               [&](const std::string& input) { return tile.view(input); });
        std::get<ocean::CustomForcing::Launch<Real>>(forcing->launch)(call);
      }
    }
  }
};

}  // namespace ocean::process
