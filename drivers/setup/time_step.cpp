#include "drivers/setup/time_step.hpp"

#include <algorithm>
#include <cmath>

#include "drivers/model/registry/registry.hpp"
#include "drivers/settings/notation.hpp"
#include "drivers/setup/scales.hpp"
#include "drivers/setup/speeds.hpp"
#include "kernels/options/substeps.hpp"

namespace ocean {
namespace {

StabilityRegion region_of(const ModelConfig& config) {
  if (config.stepper == Stepper::rk3) return {std::sqrt(3.0), 2.51};
  return {0.5, 1 / (1 + config.chi)};
}

/// A Damping on this grid.
struct DampingRate {
  std::string key;
  double rate;             ///< at the grid scale [s-1]
  bool is_certain = true;  ///< a mask or the bathymetry may keep it from ever being reached
};

std::vector<DampingRate> list_dampings(const Settings& settings, const ModelConfig& config, const GridScales& scales) {
  // Coefficients that scale with the grid still damp fastest where it is finest.
  const double reference = config.closures.reference_spacing;
  const double ratio = reference > 0 ? std::sqrt(2.0) / (scales.wavenumber * reference) : 1;
  const double laplacian = 4 * scales.wavenumber * scales.wavenumber * ratio;
  const double biharmonic = laplacian * laplacian * ratio;
  std::vector<DampingRate> dampings{{"", 0}};
  const Registry registry = registry_of(config);
  for (const Damping& term : registry.dampings) {
    const double scale = term.order == 0 ? 1 : term.order == 2 ? laplacian : biharmonic;
    dampings.push_back({term.key, term.coefficient * scale, term.is_certain});
  }
  for (const auto& [name, field] : config.fields) {
    const std::vector<std::string> labels = settings.names_under("fields." + name + ".relaxation");
    for (std::size_t n = 0; n < field.relaxations.size(); ++n) {
      const std::string table = fmt::format("fields.{}.relaxation.{}", name, labels[n]);
      dampings.push_back({table, field.relaxations[n].rate, !settings.given(table + ".mask")});
    }
  }
  return dampings;
}

/// The longest step that divides a day, so that output times fall on steps. Below a second, 1, 2 or 5 times 10^n.
double round_step(double limit) {
  constexpr int day = 86400;
  if (limit >= day) return day * std::floor(limit / day);
  for (auto seconds = static_cast<int>(limit); seconds >= 1; --seconds) {
    if (day % seconds == 0 && (seconds < 10 || seconds % 5 == 0)) return seconds;
  }
  const double decade = std::pow(10, std::floor(std::log10(limit)));
  const double leading = limit / decade;
  if (leading >= 5) return 5 * decade;
  return leading >= 2 ? 2 * decade : decade;
}

void require_stable_substeps(const Settings& settings, const TimeStep& step, const GridScales& scales, double advised) {
  const double most = find_setting("free_surface.substeps")->bounds.most;
  if (step.substeps > 0 && substep_weights(step.substeps).fraction * step.dt * scales.surface_wave_rate <= 1) return;
  if (advised > most) {
    throw settings.error("time.step",
                         "is {}, for which gravity waves on this grid need {:.0f} substeps. The limit is {}.",
                         format_duration(step.dt), advised, most);
  }
  throw settings.error("free_surface.substeps",
                       "is {}, but with a step of {} gravity waves on this grid need {}. Raise it, "
                       "set it to \"auto\" or shorten the time step.",
                       step.substeps, format_duration(step.dt), advised);
}

}  // namespace

double StepLimit::longest(double wave_frequency, double crossing_rate) const {
  constexpr double margin = 0.9;
  constexpr double advected_wavenumber = 1.6;  // the largest that a high-order scheme moves, times the spacing
  const double frequency = wave_frequency + advected_wavenumber * crossing_rate;
  return margin / (frequency / region.oscillation + damping / region.decay);
}

double TimeStep::adapted(double last_dt, double wave_frequency, double crossing_rate) const {
  constexpr double courant = 0.5;  // leaves the flow room to speed up until it is next looked at
  constexpr double growth = 1.25;
  if (!adaptive) return dt;
  const double allowed = std::min({dt, courant / crossing_rate, adaptive->longest(wave_frequency, crossing_rate)});
  return std::clamp(growth * last_dt, allowed / 4, allowed);
}

TimeStep resolve_time_step(const Settings& settings, const ModelConfig& config, double longest,
                           const Communicator& world) {
  const bool adapts = settings.is("time.step", "adaptive");
  if (adapts && config.stepper != Stepper::rk3) {
    throw settings.error("time.step", R"(is "adaptive", which needs time.stepper = "rk3".)");
  }
  const GridScales scales = measure_grid(config, world);
  const Speeds estimate = estimate_speeds(config);
  const StabilityRegion region = region_of(config);
  const std::vector<DampingRate> dampings = list_dampings(settings, config, scales);

  const double wave_speed = settings.find_number("time.wave_speed").value_or(estimate.internal_wave);
  const double flow_speed = settings.find_number("time.flow_speed").value_or(adapts ? 0 : estimate.flow);
  const StepLimit stability{region, std::ranges::max(dampings, {}, &DampingRate::rate).rate};
  TimeStep step{.stable = stability.longest(std::hypot(scales.coriolis, 2 * wave_speed * scales.wavenumber),
                                            flow_speed * scales.wavenumber)};

  // N substeps span two steps.
  constexpr double most_chosen_substeps = 200;
  const double substep = settings.number("free_surface.courant") /
                         (scales.wavenumber * std::sqrt(config.buoyancy.gravity * config.grid.depth()));
  const auto substeps = settings.find_number("free_surface.substeps");
  const double limit = std::min(step.stable, substeps.value_or(most_chosen_substeps) * substep / 2);
  step.dt = settings.find_number("time.step").value_or(longest <= limit ? longest : round_step(limit));
  if (adapts) step.adaptive = stability;

  const double advised = std::max(5.0, std::ceil(2 * step.dt / substep));
  const bool is_feasible = advised <= find_setting("free_surface.substeps")->bounds.most;
  step.substeps = static_cast<int>(substeps.value_or(is_feasible ? advised : 0));
  require_stable_substeps(settings, step, scales, advised);
  for (const DampingRate& term : dampings) {
    if (!term.is_certain || term.rate * step.dt <= region.decay) continue;
    throw settings.error(term.key,
                         "is too strong for this grid and a step of {}: it is explicit, and is stable only up "
                         "to {}. Weaken it {:.3g} times, or shorten the time step.",
                         format_duration(step.dt), format_duration(region.decay / term.rate),
                         term.rate * step.dt / region.decay);
  }
  return step;
}

}  // namespace ocean
