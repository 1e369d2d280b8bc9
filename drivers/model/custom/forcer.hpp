#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "core/error.hpp"
#include "drivers/model/custom/forcing.hpp"
#include "drivers/model/model.hpp"
#include "drivers/model/ocean.hpp"

namespace ocean {

/// `make_model`, with another project's terms. Throws InputError if they name a field that the model does not step.
std::unique_ptr<Model> make_model(const ModelConfig& config, const Communicator& world,
                                  const std::vector<CustomForcing>& forcings);

/// Calls `visit(i, j, k)` for each node of a box, in the order of its values.
template <class Visit>
void for_each_in(const Box& box, const Visit& visit) {
  for (Count k = box.z.begin; k < box.z.end; ++k) {
    for (Count j = box.y.begin; j < box.y.end; ++j) {
      for (Count i = box.x.begin; i < box.x.end; ++i) visit(i, j, k);
    }
  }
}

/// The longitude or the latitude of each node.
class CoordinateSource final : public Source {
 public:
  explicit CoordinateSource(double Position::*coordinate) : coordinate_(coordinate) {}

  void sample(Count /*record*/, const Grid& grid, Location at, const Box& box,
              std::span<double> values) const override {
    for_each_in(box, [&](Count i, Count j, Count k) {
      values[static_cast<std::size_t>(box.offset(i, j, k))] = grid.position(at, i, j).*coordinate_;
    });
  }
  [[nodiscard]] bool varies_with_depth() const override { return false; }

 private:
  double Position::*coordinate_;
};

/// Launches the custom forcings.
template <class Real>
class Forcer {
 public:
  Forcer(const Ocean<Real>& ocean, const std::vector<CustomForcing>& forcings) {
    for (const CustomForcing& forcing : forcings) check(forcing, ocean.config.tracers);
    for (const TileState<Real>& tile : ocean.tiles) {
      for (const CustomForcing& forcing : forcings) {
        const Prognostic<Real>& field = find(tile, forcing.field);
        const auto coordinate = [&](double Position::*which) {
          return Prescribed<Real>::in_water(std::make_shared<CoordinateSource>(which), ocean.config.grid, tile.grid,
                                            field.node());
        };
        terms_.push_back({forcing, &field, coordinate(&Position::longitude), coordinate(&Position::latitude)});
      }
    }
  }

  /// Adds to the field's tendency. `time` is that of the tile's present state [s].
  void apply(const TileState<Real>& tile, Prognostic<Real>& field, double time) const {
    for (const Term& term : terms_) {
      if (term.field != &field) continue;
      ForcingCall<Real> call{.geometry = tile.geometry(),
                             .node = field.node(),
                             .longitude = term.longitude.data(),
                             .latitude = term.latitude.data(),
                             .time = time,
                             .tendency = field.tendency(tile.geometry())};
      std::ranges::transform(term.forcing.inputs, call.inputs,
                             [&](const std::string& name) { return find(tile, name).view(); });
      std::get<CustomForcing::Launch<Real>>(term.forcing.launch)(call);
    }
  }

 private:
  /// One forcing on one tile.
  struct Term {
    CustomForcing forcing;
    const Prognostic<Real>* field;
    Prescribed<Real> longitude, latitude;
  };

  static void check(const CustomForcing& forcing, const std::vector<std::string>& tracers) {
    const auto refusal = [&](const std::string& reason) {
      return InputError("the forcing of " + forcing.field + " " + reason);
    };
    const auto check_name = [&](const std::string& name) {
      if (name == "u" || name == "v" || std::ranges::count(tracers, name) > 0) return;
      throw refusal("names '" + name + "', but only u, v and the model's tracers can be forced or read.");
    };
    check_name(forcing.field);
    std::ranges::for_each(forcing.inputs, check_name);
    if (forcing.inputs.size() > most_forcing_inputs)
      throw refusal("reads more than " + std::to_string(most_forcing_inputs) + " fields. Split it in two.");
  }

  static const Prognostic<Real>& find(const TileState<Real>& tile, const std::string& name) {
    if (name == "u" || name == "v") return tile.velocity[name == "u" ? X : Y];
    return *std::ranges::find(tile.tracers, name, &Prognostic<Real>::name);
  }

  std::vector<Term> terms_;
};

}  // namespace ocean
