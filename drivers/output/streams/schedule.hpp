#pragma once

#include <cmath>

#include "drivers/input/cf/calendar.hpp"
#include "drivers/model/model.hpp"

namespace ocean {

/// Regular moments, counted from the start of the simulation. Output never changes the time step, so an event falls on
/// the first step that ends at or after its moment.
struct Schedule {
  enum class Unit { seconds, steps, months };
  double every = seconds_per_day;
  Unit unit = Unit::seconds;

  [[nodiscard]] bool is_due(const Clock& before, const Clock& now, const Epoch& epoch) const {
    return std::floor(elapsed(now, epoch) / every) > std::floor(elapsed(before, epoch) / every);
  }

 private:
  [[nodiscard]] double elapsed(const Clock& clock, const Epoch& epoch) const {
    if (unit == Unit::steps) return static_cast<double>(clock.step);
    const double time = clock.time + 1e-3 * clock.last_dt;  // a sum of steps may fall just short
    if (unit == Unit::seconds) return time;
    const Date date = date_at(epoch.calendar, instant(epoch.calendar, epoch.start) + time);
    return static_cast<double>(12 * date.year + date.month - 1);
  }
};

}  // namespace ocean
