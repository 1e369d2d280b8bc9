#include "drivers/input/cf/record_times.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"

namespace ocean {
namespace {

constexpr double rounding = 1e-3;  // of an instant [s]
constexpr int shortest_month = 28;

double year_after_first(const TimeAxis& axis) {
  return months_after(axis.calendar, date_at(axis.calendar, axis.records.front().when()), 12);
}

double midnight_before(double instant) { return std::floor(instant / seconds_per_day) * seconds_per_day; }

Interval month_around(Calendar calendar, double when) {
  const Date date = date_at(calendar, when);
  const Date first{date.year, date.month};
  return {instant(calendar, first), months_after(calendar, first, 1)};
}

}  // namespace

RecordTimes::RecordTimes(const TimeAxis& axis, bool repeats, std::string where, std::vector<Interval> gaps)
    : calendar_(axis.calendar),
      repeats_(repeats),
      where_(std::move(where)),
      gaps_(std::move(gaps)),
      first_stamp_(axis.records.front().stamp) {
  for (const TimeAxis::Record& record : axis.records) records_.push_back({record.when(), std::ssize(records_)});
  set_cover(axis);
  if (!repeats) return;

  if (spans_over_a_year(axis)) {
    throw InputError(fmt::format("{} runs from {} to {}, which is too long to repeat each year. Set repeat = false.",
                                 where_, format_date(date_at(calendar_, records_.front().when)),
                                 format_date(date_at(calendar_, records_.back().when))));
  }
  const double mean_spacing = (records_.back().when - records_.front().when) / static_cast<double>(records_.size() - 1);
  if (records_.back().when == year_after_first(axis)) records_.pop_back();
  for (Record& record : records_) {
    const Date date = date_at(calendar_, record.when);
    if (mean_spacing < 1.1 * seconds_per_day) by_day_[{date.month, date.day}].push_back({date.second, record.number});
    record.when = year_fraction(calendar_, record.when);
  }
  std::ranges::sort(records_, {}, &Record::when);
  for (auto& [day, records] : by_day_) std::ranges::sort(records, {}, &Record::when);
}

bool RecordTimes::spans_over_a_year(const TimeAxis& axis) {
  return axis.records.back().when() > year_after_first(axis);
}

void RecordTimes::set_cover(const TimeAxis& axis) {
  const TimeAxis::Record& first = axis.records.front();
  const TimeAxis::Record& last = axis.records.back();
  cover_ = {first.bounds ? first.bounds->begin : first.stamp, last.bounds ? last.bounds->end : last.stamp};
  const double spacing = last.when() - axis.records[axis.records.size() - 2].when();
  if (spacing <= seconds_per_day + rounding) {
    // A year of three-hourly records ends at 21:00, and is meant to last until midnight.
    const double morning = midnight_before(cover_.begin + rounding);
    const double night = midnight_before(last.when() + rounding) + seconds_per_day;
    if (!first.bounds && cover_.begin - morning < spacing) cover_.begin = morning;
    if (night - cover_.end <= spacing + rounding) cover_.end = std::max(cover_.end, night);
  } else if (axis.holds_means && !last.bounds) {
    const bool is_monthly = spacing >= shortest_month * seconds_per_day && spacing <= 31 * seconds_per_day;
    cover_ = is_monthly ? Interval{month_around(calendar_, first.stamp).begin, month_around(calendar_, last.stamp).end}
                        : Interval{first.stamp - spacing / 2, last.stamp + spacing / 2};
  }
  beginning_ = first.bounds || axis.holds_means ? cover_.begin : first.stamp;
}

Epoch RecordTimes::epoch_at(double instant) const {
  return {calendar_, repeats_ ? Date{} : date_at(calendar_, std::ceil(instant - rounding))};
}

bool RecordTimes::covers(const Epoch& epoch, double from, double until) const {
  const double start = instant(epoch.calendar, epoch.start);
  return repeats_ || (share_days(epoch.calendar, calendar_) && cover_.begin <= start + from + rounding &&
                      start + until <= cover_.end + rounding);
}

void RecordTimes::require_cover(const Epoch& epoch, double from, double until) const {
  if (!repeats_ && !share_days(epoch.calendar, calendar_)) {
    throw InputError(
        fmt::format("{} has the {} calendar, but the run has the {} one. Only a repeating year can differ.", where_,
                    calendar_name(calendar_), calendar_name(epoch.calendar)));
  }
  const double start = instant(epoch.calendar, epoch.start);
  const auto date = [&](double when) { return format_date(date_at(repeats_ ? calendar_ : epoch.calendar, when)); };
  for (const Interval& gap : gaps_) {
    if (!repeats_ && (start + until <= gap.begin || gap.end <= start + from)) continue;
    throw InputError(
        fmt::format("{} has no records between {} and {}, which the run needs. Give the file that is missing.", where_,
                    date(gap.begin), date(gap.end)));
  }
  if (covers(epoch, from, until)) return;
  throw InputError(fmt::format(
      "{} has records from {} to {}, but the run lasts from {} to {}. Change the run's dates, give more files, or set "
      "repeat = true if these records are a climatological year.",
      where_, date(cover_.begin), date(cover_.end), date(start + from), date(std::min(start + until, 1e14))));
}

std::pair<std::vector<RecordTimes::Record>, Interval> RecordTimes::period_at(Calendar calendar, double now) const {
  const Date date = date_at(calendar, now);
  if (by_day_.empty()) {
    const Interval year{instant(calendar, {date.year}), instant(calendar, {date.year + 1})};
    std::vector<Record> records = records_;
    for (Record& record : records) record.when = year.begin + record.when * year.length();
    return {records, year};
  }
  // A day that the records' year lacks, such as 29 February, repeats the one before it.
  auto day = by_day_.find({date.month, date.day});
  for (int earlier = date.day - 1; day == by_day_.end() && earlier >= shortest_month; --earlier) {
    day = by_day_.find({date.month, earlier});
  }
  const double midnight = midnight_before(now);
  std::vector<Record> records = day == by_day_.end() ? std::vector<Record>() : day->second;
  for (Record& record : records) record.when += midnight;
  return {records, {midnight, midnight + seconds_per_day}};
}

std::pair<RecordTimes::Record, RecordTimes::Record> RecordTimes::repeated_around(Calendar calendar, double now) const {
  auto [records, period] = period_at(calendar, now);
  while (records.empty() || records.front().when > now || records.back().when <= now) {
    if (period.length() > 10 * 366 * seconds_per_day) {
      throw InputError(fmt::format("{} has records only on days that the run's calendar lacks.", where_));
    }
    const bool back = records.empty() || records.front().when > now;
    const auto [more, other] = period_at(calendar, back ? period.begin - 1 : period.end);
    records.insert(back ? records.begin() : records.end(), more.begin(), more.end());
    period = {std::min(period.begin, other.begin), std::max(period.end, other.end)};
  }
  const auto later = std::ranges::upper_bound(records, now, {}, &Record::when);
  return {later[-1], *later};
}

RecordBlend RecordTimes::blend_at(const Epoch& epoch, double time) const {
  const double start = instant(epoch.calendar, epoch.start);
  const double now = start + time;
  Record earlier{-HUGE_VAL, records_.front().number};
  Record later{HUGE_VAL, records_.back().number};
  if (repeats_) {
    std::tie(earlier, later) = repeated_around(epoch.calendar, now);
  } else {
    const auto next = std::ranges::upper_bound(records_, now, {}, &Record::when);
    if (next != records_.begin()) earlier = next[-1];
    if (next != records_.end()) later = *next;
  }
  const double length = later.when - earlier.when;
  return {.earlier = earlier.number,
          .later = later.number,
          .weight = std::isinf(length) ? 0 : (now - earlier.when) / length,
          .from = earlier.when - start,
          .until = later.when - start,
          .is_from_file = true};
}

RecordBlend RecordTimes::initial_blend(const Epoch& epoch) const {
  return covers(epoch, 0, 0) ? blend_at(epoch, 0) : RecordBlend{records_.back().number, records_.back().number};
}

}  // namespace ocean
