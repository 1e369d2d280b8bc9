#include "drivers/output/streams/catalogue.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "drivers/model/diagnostics/total_names.hpp"
#include "kernels/diagnostics/diagnostics.hpp"

namespace ocean {
namespace {

using Kind = Probe::Kind;

std::string standard_name_of(const std::string& field, const ModelConfig& config) {
  const EquationOfState equation = config.buoyancy.equation;
  std::map<std::string, std::string> names{
      {"u", "sea_water_x_velocity"}, {"v", "sea_water_y_velocity"}, {"eta", "sea_surface_height_above_geoid"}};
  if (config.coordinate == VerticalCoordinate::z) names["w"] = "upward_sea_water_velocity";
  if (equation == EquationOfState::teos10) {
    names.insert({{"T", "sea_water_conservative_temperature"}, {"S", "sea_water_absolute_salinity"}});
  } else if (equation == EquationOfState::linear) {
    names.insert({{"T", "sea_water_potential_temperature"}, {"S", "sea_water_salinity"}});
  }
  return names[field];
}

/// A tracer's total under its usual name and units, and the terms of its budget.
void add_totals(const std::string& tracer, const std::string& name, const std::string& units, double scale,
                std::vector<StreamVariable>& all) {
  constexpr std::array sources{"the surface flux", "surface restoring", "relaxation and other forcing",
                               "advection through the top face", "the freezing limit"};
  const auto add = [&](const std::string& variable, const std::string& long_name, const Probe& probe) {
    all.push_back({variable, units, long_name, "", probe, Reduction::total, scale, name + "_budget"});
  };
  add(name, "total " + name, {.kind = Kind::content, .field = tracer});
  for (std::size_t n = 0; n < budget_term_names.size(); ++n) {
    const auto term = static_cast<BudgetTerm>(n);
    if (term == BudgetTerm::freezing && name != "heat") continue;
    add(name + "_" + budget_term_names.at(n), name + " gained so far by " + sources.at(n),
        {.kind = Kind::budget, .field = tracer, .term = term});
  }
}

}  // namespace

std::vector<StreamVariable> catalogue(const Model& model, double heat_capacity) {
  const ModelConfig& config = model.config();
  const double density = config.buoyancy.reference_density;

  std::vector<StreamVariable> all;
  for (const FieldInfo& field : model.fields()) {
    if (field.role == FieldRole::memory) continue;
    all.push_back({field.name,
                   field.units,
                   field.long_name,
                   standard_name_of(field.name, config),
                   {Kind::field, field.at, field.has_levels, field.name}});
  }
  for (const Diagnostic& diagnostic : all_diagnostics()) {
    const DiagnosticInfo& d = diagnostic.info;
    if (d.needs == DiagnosticInfo::Needs::buoyancy && config.active_tracer_count() == 0) continue;
    all.push_back({d.name,
                   d.units,
                   d.long_name,
                   d.standard_name,
                   {Kind::diagnostic, d.at, d.has_levels, d.name},
                   d.reduction,
                   d.times_density ? density : 1});
  }
  all.push_back({"courant", "1", "largest advective Courant number", "", {}, Reduction::courant});
  for (const std::string& tracer : config.tracers) {
    const std::string total = total_name(tracer, config.buoyancy.equation);
    if (total == "heat") {
      add_totals(tracer, total, "J", density * heat_capacity, all);
    } else if (total == "salt") {
      add_totals(tracer, total, "kg", density / 1000, all);
    } else {
      const std::string& units = std::ranges::find(model.fields(), tracer, &FieldInfo::name)->units;
      add_totals(tracer, total, units + " m3", 1, all);
    }
  }
  return all;
}

}  // namespace ocean
