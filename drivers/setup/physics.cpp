#include "drivers/setup/physics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "drivers/input/state_file.hpp"
#include "drivers/model/diagnostics/total_names.hpp"
#include "drivers/model/registry/registry.hpp"

namespace ocean {
namespace {

constexpr std::size_t most_passive_tracers = 250;

/// "weno5" is of order 5.
int order_of(const Settings& settings, const std::string& key) { return settings.text(key).back() - '0'; }

std::vector<std::string> tracer_names(const Settings& settings) {
  std::vector<std::string> tracers = buoyancy_tracers(settings);
  if (settings.flag("closures.catke.enabled")) tracers.emplace_back("e");

  const std::vector<std::string> passive = settings.names("tracers.passive");
  if (passive.size() > most_passive_tracers) {
    throw settings.error("tracers.passive", "has {} names, and the limit is {}.", passive.size(), most_passive_tracers);
  }
  std::set<std::string> taken{"time",  "time_bounds", "grid", "lon_c", "lon_f",
                              "lat_c", "lat_f",       "z_c",  "z_f",   "courant"};
  for (const std::string node : {"cc", "fc", "cf", "ff"}) taken.insert({"lon_" + node, "lat_" + node, "area_" + node});
  for (const std::string& field : reserved_field_names()) taken.insert(field);
  taken.insert(tracers.begin(), tracers.end());
  for (const Accompaniment& known : accompaniments) taken.emplace(known.variable);
  for (const std::vector<std::string>& some : {tracers, passive}) {
    for (const std::string& tracer : some) {
      const auto totals = budget_names(tracer, settings.choice<EquationOfState>("buoyancy.equation_of_state"));
      taken.insert(totals.begin(), totals.end());
    }
  }
  for (const std::string& name : passive) {
    if (!taken.insert(name).second) throw settings.error("tracers.passive", "has the name {}, which is taken.", name);
    tracers.push_back(name);
  }
  return tracers;
}

MomentumScheme resolve_momentum(const Settings& settings) {
  MomentumScheme scheme{
      .form = settings.is("momentum.form", "flux") ? MomentumForm::flux : MomentumForm::vector_invariant,
      .order = order_of(settings, "momentum.advection"),
      .vorticity_flux = settings.choice<Conserving>("momentum.vorticity_conserves")};
  const bool is_flux = scheme.form == MomentumForm::flux;
  scheme.vorticity_order = settings.is("momentum.vorticity", "same") ? scheme.order : 9;
  if (scheme.vorticity_order != scheme.order && (is_flux || scheme.order != 5)) {
    throw settings.error("momentum.vorticity",
                         R"(is "weno9", which needs the vector-invariant form with "weno5". Set it to "same".)");
  }
  if (!is_flux && scheme.order > 2 && scheme.order % 2 == 0) {
    throw settings.error("momentum.advection", R"(is "{}", but the vector-invariant form is "centered2" or WENO.)",
                         settings.text("momentum.advection"));
  }
  if (is_flux && settings.is("grid.kind", "tripolar")) {
    throw settings.error("momentum.form", R"(is "flux", but the tripolar grid needs "vector_invariant".)");
  }
  return scheme;
}

Closures resolve_closures(const Settings& settings) {
  const auto mixing = [&](const std::string& table) {
    return Mixing{settings.number(table + ".viscosity"), settings.number(table + ".diffusivity")};
  };
  const auto require_buoyancy = [&](const std::string& table) {
    if (!settings.is("buoyancy.equation_of_state", "none")) return;
    throw settings.error(table, "needs buoyancy, but buoyancy.equation_of_state is \"none\".");
  };
  Closures closures{.laplacian = mixing("closures.laplacian"),
                    .biharmonic = mixing("closures.biharmonic"),
                    .vertical = mixing("closures.vertical"),
                    .smagorinsky = {settings.number("closures.smagorinsky.laplacian"),
                                    settings.number("closures.smagorinsky.biharmonic")},
                    .reference_spacing = settings.find_number("closures.reference_spacing").value_or(0)};

  if (const Mixing convective = mixing("closures.convection"); convective.viscosity + convective.diffusivity > 0) {
    require_buoyancy("closures.convection");
    closures.convective_adjustment = ConvectiveAdjustment{.convective = convective};
  }
  if (settings.flag("closures.catke.enabled")) {
    require_buoyancy("closures.catke");
    for (const std::string key : {"fields.e.top.value", "fields.e.top.gradient"}) {
      if (settings.given(key)) throw settings.error(key, "cannot be set: CATKE gives e a flux through the top.");
    }
    const auto cap = [&](const std::string& name) {
      return settings.find_number("closures.catke." + name).value_or(Catke{}.max_viscosity);
    };
    closures.catke = Catke{cap("max_viscosity"), cap("max_diffusivity"), cap("max_tke_diffusivity")};
  }
  const IsopycnalMixing isopycnal{settings.number("closures.isopycnal.skew"),
                                  settings.number("closures.isopycnal.symmetric"),
                                  settings.number("closures.isopycnal.max_slope")};
  if (isopycnal.skew + isopycnal.symmetric > 0) {
    require_buoyancy("closures.isopycnal");
    closures.isopycnal = isopycnal;
  }
  return closures;
}

}  // namespace

std::vector<std::string> buoyancy_tracers(const Settings& settings) {
  if (settings.is("buoyancy.equation_of_state", "none")) return {};
  if (settings.is("buoyancy.equation_of_state", "tracer")) return {"b"};
  return {"T", "S"};
}

std::vector<std::string> field_names(const Settings& settings) {
  std::vector<std::string> names = tracer_names(settings);
  names.insert(names.begin(), {"u", "v", "eta"});
  return names;
}

void resolve_physics(const Settings& settings, ModelConfig& config) {
  config.precision = settings.choice<Precision>("run.precision");
  config.joins_tiles = settings.flag("run.join_tiles");
  config.checks_buffers = settings.flag("run.check_buffers");
  config.stepper = settings.choice<Stepper>("time.stepper");
  config.coordinate = settings.choice<VerticalCoordinate>("grid.vertical_coordinate");
  if (config.coordinate == VerticalCoordinate::z_star && config.stepper != Stepper::rk3) {
    throw settings.error("grid.vertical_coordinate",
                         R"(is "z_star", which keeps a uniform tracer uniform only with time.stepper = "rk3".)");
  }
  config.chi = settings.number("time.chi");

  config.momentum_advection = resolve_momentum(settings);
  config.tracer_advection = {order_of(settings, "tracers.advection")};
  config.coriolis = {.rotation_rate = settings.number("planet.rotation_rate"),
                     .constant_f = settings.find_number("coriolis.f"),
                     .scheme = settings.choice<Conserving>("coriolis.scheme")};
  config.buoyancy = {.equation = settings.choice<EquationOfState>("buoyancy.equation_of_state"),
                     .gravity = settings.number("planet.gravity"),
                     .reference_density = settings.number("buoyancy.reference_density"),
                     .thermal_expansion = settings.number("buoyancy.thermal_expansion"),
                     .haline_contraction = settings.number("buoyancy.haline_contraction")};
  config.closures = resolve_closures(settings);
  for (const auto& [key, entry] : settings.entries()) {
    const auto* number = std::get_if<double>(&entry.value);
    if (key.starts_with("closures.") && number != nullptr) config.parameters[key] = *number;
  }
  config.drag = {settings.number("boundaries.linear_drag"), settings.number("boundaries.quadratic_drag")};

  config.tracers = tracer_names(settings);
  config.initial_state = settings.choice<InitialState>("initial.state");
  config.seed = static_cast<std::uint64_t>(settings.integer("initial.seed"));
}

}  // namespace ocean
