#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/box.hpp"

namespace ocean {

inline constexpr double seconds_per_day = 86400;

/// CF's calendars. `standard` is Julian before 15 October 1582 and Gregorian from then on.
enum class Calendar { proleptic_gregorian, standard, julian, noleap, all_leap, days_360 };

/// Takes each of CF's names for a calendar, in any case.
std::optional<Calendar> parse_calendar(std::string_view name);
std::string calendar_name(Calendar calendar);

/// Whether the two name the same days, so that `instant` can be compared between them.
bool share_days(Calendar a, Calendar b);

struct Date {
  Count year = 2000;
  int month = 1;
  int day = 1;
  double second = 0;  ///< since midnight, UTC

  bool operator==(const Date&) const = default;
};

/// "1958-01", "1958-01-01", "1-1-1 00:00:0.0", "2000-01-01T06:00:00Z" or "1992-10-8 15:15:42.5 -6:00".
std::optional<Date> parse_date(const std::string& text, Calendar calendar);
/// "1958-01-01 00:00:00"
std::string format_date(const Date& date);

/// Seconds since an origin that depends on the calendar.
double instant(Calendar calendar, const Date& date);
Date date_at(Calendar calendar, double instant);

/// The instant some calendar months after a date. A fraction counts in the month that it falls in.
double months_after(Calendar calendar, const Date& date, double months);

/// How far an instant is through its year, in [0, 1).
double year_fraction(Calendar calendar, double instant);

/// What model time counts from.
struct Epoch {
  Calendar calendar = Calendar::proleptic_gregorian;
  Date start;

  bool operator==(const Epoch&) const = default;
};

}  // namespace ocean
