#include "drivers/input/cf/record_times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"

namespace ocean {

RecordTimes::RecordTimes(const TimeAxis& axis, bool repeats, std::string where)
    : calendar_(axis.calendar), repeats_(repeats), where_(std::move(where)) {
  for (const double point : axis.points) records_.push_back({point, std::ssize(records_)});
  if (!repeats) return;

  const double year_later = months_after(calendar_, date_at(calendar_, axis.points.front()), 12);
  if (axis.points.back() > year_later) {
    throw InputError(fmt::format("{} runs from {} to {}, which is too long to repeat each year. Set repeat = false.",
                                 where_, format_date(date_at(calendar_, axis.points.front())),
                                 format_date(date_at(calendar_, axis.points.back()))));
  }
  if (axis.points.back() == year_later) records_.pop_back();
  for (Record& record : records_) record.when = year_fraction(calendar_, record.when);
  std::ranges::sort(records_, {}, &Record::when);
  const Record first = records_.front();
  records_.insert(records_.begin(), {records_.back().when - 1, records_.back().number});
  records_.push_back({first.when + 1, first.number});
}

Epoch RecordTimes::first_record() const {
  return {calendar_, repeats_ ? Date{} : date_at(calendar_, records_.front().when)};
}

void RecordTimes::require_cover(const Epoch& epoch, double duration) const {
  if (repeats_) return;
  if (!share_days(epoch.calendar, calendar_)) {
    throw InputError(
        fmt::format("{} has the {} calendar, but the run has the {} one. Only a repeating year can differ.", where_,
                    calendar_name(calendar_), calendar_name(epoch.calendar)));
  }
  const double start = instant(epoch.calendar, epoch.start);
  constexpr double rounding = 1e-3;  // [s]
  if (records_.front().when <= start + rounding && start + duration <= records_.back().when + rounding) return;
  const auto date = [&](double when) { return format_date(date_at(epoch.calendar, when)); };
  throw InputError(fmt::format(
      "{} has records from {} to {}, but the run lasts from {} to {}. Change the run's dates, or set repeat = true "
      "if these records are a climatological year.",
      where_, date(records_.front().when), date(records_.back().when), date(start), date(start + duration)));
}

RecordBlend RecordTimes::blend_at(const Epoch& epoch, double time) const {
  const double now = instant(epoch.calendar, epoch.start) + time;
  const double when = repeats_ ? year_fraction(epoch.calendar, now) : now;
  const auto later = std::ranges::upper_bound(records_.begin() + 1, records_.end() - 1, when, {}, &Record::when);
  const Record& earlier = later[-1];
  return {earlier.number, later->number, std::clamp((when - earlier.when) / (later->when - earlier.when), 0.0, 1.0)};
}

}  // namespace ocean
