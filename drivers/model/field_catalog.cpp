#include "drivers/model/field_catalog.hpp"

#include <map>

#include "core/error.hpp"

namespace ocean {
namespace {

FieldInfo tracer_info(const std::string& name) {
  static const std::map<std::string, std::pair<std::string, std::string>> known{
      {"T", {"degC", "temperature"}},
      {"S", {"g kg-1", "salinity"}},
      {"b", {"m s-2", "buoyancy"}},
      {"e", {"m2 s-2", "turbulent kinetic energy"}},
  };
  const auto found = known.find(name);
  if (found == known.end()) return {name, ccc, true, FieldRole::state, "1", "passive tracer " + name};
  return {name, ccc, true, FieldRole::state, found->second.first, found->second.second};
}

/// Free between steps.
template <class Real>
Real* scratch_of(const TileState<Real>& tile) {
  return tile.velocity[X].next.data();
}

}  // namespace

template <class Real>
FieldCatalog<Real>::FieldCatalog(const Ocean<Real>& ocean) : ocean_(ocean), computed_(ocean.tiles.size()) {
  using State = TileState<Real>;
  const auto on_surface = [](const Field<Real>& field, Node node) {
    return StoredField<Real>{{field.data(), nullptr, node}, Layering::surface};
  };
  add_prognostic(
      {"u", fcc, true, FieldRole::state, "m s-1", "velocity along x"},
      [](const State& t) -> auto& { return t.velocity[X]; });
  add_prognostic(
      {"v", cfc, true, FieldRole::state, "m s-1", "velocity along y"},
      [](const State& t) -> auto& { return t.velocity[Y]; });
  add({"eta", ccc, false, FieldRole::state, "m", "free-surface height"},
      [=](const State& t) { return on_surface(t.surface.eta, cc); });
  for (std::size_t n = 0; n < ocean.config.tracers.size(); ++n) {
    add_prognostic(
        tracer_info(ocean.config.tracers[n]), [n](const State& t) -> auto& { return t.tracers[n]; });
  }
  add_diagnostic({"w", ccf, true, FieldRole::diagnostic, "m s-1", "vertical velocity from continuity"},
                 Layering::top_faces,
                 [](const State& t, Real* w) { compute_vertical_velocity(t.geometry(), t.velocities(), w); });
  add({"U", fcc, false, FieldRole::transport, "m2 s-1", "barotropic transport along x"},
      [=](const State& t) { return on_surface(t.surface.transport[X], fc); });
  add({"V", cfc, false, FieldRole::transport, "m2 s-1", "barotropic transport along y"},
      [=](const State& t) { return on_surface(t.surface.transport[Y], cf); });
  add_closure_fields();
  if (ocean.config.atmosphere) add_air_sea_fluxes();
}

template <class Real>
void FieldCatalog<Real>::add_air_sea_fluxes() {
  for (std::size_t n = 0; n < AirSeaFlux::count; ++n) {
    const auto& [name, units, meaning] = air_sea_flux_names.at(n);
    add({name, ccc, false, FieldRole::diagnostic, units, meaning}, [n](const TileState<Real>& t) {
      return StoredField<Real>{{t.atmosphere->fluxes[n].data()}, Layering::surface};
    });
  }
}

template <class Real>
void FieldCatalog<Real>::add_closure_fields() {
  using State = TileState<Real>;
  const Closures& closures = ocean_.config.closures;
  for (const auto& [mixed, name] : {std::pair{Mixed::momentum, "viscosity"}, {Mixed::tracers, "diffusivity"}}) {
    if (!mixes_vertically(closures, mixed)) continue;
    add_diagnostic({std::string("vertical_") + name, ccf, true, FieldRole::diagnostic, "m2 s-1",
                    std::string("vertical ") + name + " of all closures"},
                   Layering::top_faces, [&closures, what = mixed](const State& t, Real* sum) {
                     sum_coefficient(t.geometry(), t.geometry().cells, closures, t.closures.parts(closures, what), sum);
                   });
  }
  if (needs_stratification(closures)) {
    add({"N2", ccf, true, FieldRole::diagnostic, "s-2", "square of the buoyancy frequency"}, [](const State& t) {
      return StoredField<Real>{{t.closures.stratification.data()}, Layering::top_faces};
    });
  }
  if (closures.catke) {
    add({"e.Jb", ccc, false, FieldRole::memory, "m2 s-3", "time-filtered upward buoyancy flux at the surface"},
        [](const State& t) {
          return StoredField<Real>{{t.closures.filtered_flux.data()}, Layering::surface};
        });
  }
}

template <class Real>
void FieldCatalog<Real>::add(FieldInfo info, Finder finder, Computation computation) {
  fields_.push_back(std::move(info));
  finders_.push_back(std::move(finder));
  computations_.push_back(std::move(computation));
}

template <class Real>
void FieldCatalog<Real>::add_prognostic(const FieldInfo& info,
                                        const std::function<const Prognostic<Real>&(const TileState<Real>&)>& of) {
  add(info, [of](const TileState<Real>& t) { return StoredField<Real>{of(t).view()}; });
  if (ocean_.config.stepper != Stepper::ab2) return;
  // The dot keeps the name apart from any tracer's.
  add({info.name + ".tendency", info.at, true, FieldRole::memory, info.units + " s-1",
       "last tendency of " + info.long_name},
      [of](const TileState<Real>& t) {
        return StoredField<Real>{{of(t).memory.data(), nullptr, of(t).node()}};
      });
}

template <class Real>
void FieldCatalog<Real>::add_diagnostic(const FieldInfo& info, Layering layering, Computation computation) {
  const Node node = node_of(info.at);
  add(
      info,
      [=](const TileState<Real>& t) {
        return StoredField<Real>{{scratch_of(t), nullptr, node}, layering};
      },
      std::move(computation));
}

template <class Real>
std::size_t FieldCatalog<Real>::index_of(const std::string& name) const {
  const auto found = std::find_if(fields_.begin(), fields_.end(), [&](const FieldInfo& f) { return f.name == name; });
  if (found == fields_.end()) throw InputError("the model has no field named '" + name + "'");
  return static_cast<std::size_t>(found - fields_.begin());
}

template <class Real>
StoredField<Real> FieldCatalog<Real>::find(const std::string& name, std::size_t tile) {
  const std::size_t index = index_of(name);
  const TileState<Real>& state = ocean_.tiles.at(tile);
  if (computations_[index] && std::exchange(computed_[tile], name) != name)
    computations_[index](state, scratch_of(state));
  return finders_[index](state);
}

template class FieldCatalog<double>;
template class FieldCatalog<float>;

}  // namespace ocean
