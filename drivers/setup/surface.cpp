#include "drivers/setup/surface.hpp"

#include "drivers/input/derived.hpp"
#include "drivers/setup/fields.hpp"

namespace ocean {
namespace {

struct SurfaceFlux {
  std::string key;
  SharedSource source;  ///< null if it is not set
};

using Flux = Quantity::Flux;

SurfaceFlux read_flux(Sources& sources, const std::string& key, Location at, Flux flux = Flux::other) {
  Quantity quantity{
      .key = key, .units = std::string(find_setting(key)->unit), .at = at, .has_levels = false, .flux = flux};
  if (flux != Flux::runoff) quantity.positive = "down";
  // An hour's total that is taken for a rate is far beyond this.
  if (key == "surface.heat_flux" && sources.variables().is_named(key)) quantity.possible = {-2e4, 2e4};
  return {key, sources.make(quantity)};
}

SurfaceFlux read_fresh_water(Sources& sources) {
  SurfaceFlux total = read_flux(sources, "surface.freshwater_flux", ccc, Flux::water);
  for (const char* key : {"surface.runoff", "surface.calving"}) {
    const SurfaceFlux rivers = read_flux(sources, key, ccc, Flux::runoff);
    if (rivers.source) total = {key, scaled(1, rivers.source, total.source)};
  }
  return total;
}

}  // namespace

void resolve_surface(const Settings& settings, Sources& sources, ModelConfig& config) {
  auto& fields = config.fields;
  const auto add_to_top = [&](const std::string& name, const SurfaceFlux& flux, double factor) {
    if (!flux.source) return;
    if (!fields.contains(name)) throw settings.error(flux.key, "needs the tracer {}, which this run lacks.", name);
    BoundaryCondition& top = top_condition(fields.at(name));
    if (top.kind != ConditionKind::flux) {
      throw settings.error(flux.key, "cannot be given with a value or gradient of {} at the top.", name);
    }
    top.source = scaled(factor, flux.source, top.source);
  };
  const double density = config.buoyancy.reference_density;
  const double heat_capacity = density * settings.number("buoyancy.heat_capacity");
  add_to_top("u", read_flux(sources, "surface.stress_x", fcc), -1 / density);
  add_to_top("v", read_flux(sources, "surface.stress_y", cfc), -1 / density);
  add_to_top("T", read_flux(sources, "surface.heat_flux", ccc), -1 / heat_capacity);

  // Levels that move take in real water. Fixed ones take the salt flux that dilutes as much.
  const SurfaceFlux freshwater = read_fresh_water(sources);
  if (freshwater.source && config.coordinate == VerticalCoordinate::z_star) {
    fields.at("eta").forcing = scaled(1, freshwater.source, fields.at("eta").forcing);
    if (fields.contains("S")) fields.at("S").is_diluted = top_condition(fields.at("S")).kind == ConditionKind::flux;
  } else {
    add_to_top("S", freshwater, settings.number("surface.reference_salinity"));
  }
  config.balances_fresh_water = settings.flag("surface.balance_fresh_water");
  const bool takes_salt_flux = fields.contains("S") && top_condition(fields.at("S")).kind == ConditionKind::flux;
  if (config.balances_fresh_water && config.coordinate != VerticalCoordinate::z_star && !takes_salt_flux) {
    throw settings.error("surface.balance_fresh_water", "needs z_star, or the tracer S with a flux at the top.");
  }
  if (fields.contains("T")) fields.at("T").least = settings.find_number("surface.freezing_point");
}

}  // namespace ocean
