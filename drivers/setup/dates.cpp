#include "drivers/setup/dates.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

Epoch under_settings(Epoch epoch, const Settings& settings) {
  if (!settings.is("time.calendar", "auto")) epoch.calendar = parse_calendar(settings.text("time.calendar")).value();
  if (settings.is("time.start", "auto")) return epoch;
  const auto start = parse_date(settings.text("time.start"), epoch.calendar);
  if (!start || start->second != std::floor(start->second)) {
    throw settings.error("time.start", R"(is "{}", but must be a date in the {} calendar, such as "1958-01-01 06:00".)",
                         settings.text("time.start"), calendar_name(epoch.calendar));
  }
  return {epoch.calendar, *start};
}

void require_agreement(const Epoch& stored, const Settings& settings, const Resumed& resumed) {
  const Epoch asked = under_settings(stored, settings);
  if (asked.start == stored.start && share_days(asked.calendar, stored.calendar)) return;
  const char* key = asked.start == stored.start ? "time.calendar" : "time.start";
  throw settings.error(key,
                       R"(is "{}", but {} is from a run that began on {} in the {} calendar. Leave it out, or begin a )"
                       "new run from a state that --save has written.",
                       settings.text(key), resumed.checkpoint.string(), format_date(stored.start),
                       calendar_name(stored.calendar));
}

}  // namespace

/// The first moment at which all dated forcing has begun; or else the date of the initial state; or else a
/// climatology's calendar.
Epoch Dates::epoch_of_inputs(bool by_first_stamps) const {
  Epoch best;
  std::optional<std::tuple<bool, bool, double>> highest;
  const auto consider = [&](const RecordTimes& times, bool lasts) {
    const Epoch own = lasts ? times.beginning() : times.last_record();
    const Epoch epoch = by_first_stamps ? times.first_stamp() : own;
    const std::tuple precedence{!times.repeats(), lasts, times.repeats() ? 0 : instant(epoch.calendar, epoch.start)};
    if (highest && precedence <= *highest) return;
    highest = precedence;
    best = epoch;
  };
  for (const auto& source : forcing_) consider(source->series().times.value(), true);
  for (const RecordTimes& times : initial_) consider(times, false);
  return best;
}

Epoch Dates::settle(const Settings& settings, const std::optional<Resumed>& resumed) {
  if (resumed && resumed->epoch) {
    require_agreement(*resumed->epoch, settings, *resumed);
    return *epoch_ = *resumed->epoch;
  }
  // Runs whose checkpoints hold no date began at the stamp of their first record.
  return *epoch_ = under_settings(epoch_of_inputs(resumed.has_value()), settings);
}

void Dates::require_cover(double from, double until) const {
  for (const auto& source : forcing_)
    source->series().times.value().require_cover(*epoch_, from, std::max(from, until));
}

std::function<void(double)> Dates::record_checker(double from, const Communicator& world) const {
  for (const auto& source : forcing_) source->forget_nodes();
  // For each source, the model time until which its records have been checked.
  const auto checked = std::make_shared<std::vector<double>>(forcing_.size(), from);
  return [forcing = forcing_, checked, world](double time) {
    if (std::ranges::all_of(*checked, [time](double until) { return time < until; })) return;
    world.agree([&] {
      for (std::size_t n = 0; n < forcing.size(); ++n) {
        for (double& until = (*checked)[n]; until <= time;) {
          const RecordBlend blend = forcing[n]->blend_after(until);
          forcing[n]->require_values(blend.later);
          until = blend.until;
        }
      }
    });
  };
}

std::optional<double> end_time_of(const Settings& settings, const Epoch& epoch) {
  const auto given = settings.find("time.duration");
  const auto* text = given ? std::get_if<std::string>(&*given) : nullptr;
  if (text == nullptr) return settings.find_number("time.duration");
  constexpr double most_years = 1e6;
  const double years = whole_years_in(*text);
  if (years > most_years)
    throw settings.error("time.duration", "is {}, and the limit is {:g} years.", *text, most_years);
  const double rest = parse_duration(*text).value() - years * 365 * seconds_per_day;
  return months_after(epoch.calendar, epoch.start, 12 * years) - instant(epoch.calendar, epoch.start) + rest;
}

}  // namespace ocean
