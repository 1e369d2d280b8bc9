#include "drivers/input/cf/calendar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
#include <utility>

#include "drivers/input/cf/text.hpp"

namespace ocean {
namespace {

/// A calendar's first name here is the one that we write.
constexpr std::array<std::pair<std::string_view, Calendar>, 11> names{{
    {"proleptic_gregorian", Calendar::proleptic_gregorian},
    {"standard", Calendar::standard},
    {"gregorian", Calendar::standard},
    {"julian", Calendar::julian},
    {"noleap", Calendar::noleap},
    {"365_day", Calendar::noleap},
    {"no_leap", Calendar::noleap},
    {"all_leap", Calendar::all_leap},
    {"366_day", Calendar::all_leap},
    {"360_day", Calendar::days_360},
    {"thirty_day_months", Calendar::days_360},  // as MOM writes it
}};

constexpr Count last_year = 9'999'999;
constexpr Count first_gregorian_day = 2'299'161;

Count floor_divide(Count a, Count b) { return a / b - (a % b < 0 ? 1 : 0); }

/// Months outside 1..12 carry into the year. The real calendars give Julian day numbers.
Count day_number(Calendar calendar, Count year, Count month, Count day) {
  // Years start in March here, which puts the leap day last.
  const Count months = 12 * year + month - 3;
  const Count y = floor_divide(months, 12);
  const Count without_leap_days = 365 * y + (153 * (months - 12 * y) + 2) / 5 + day;
  const Count julian = without_leap_days + floor_divide(y, 4) + 1'721'117;
  const Count gregorian = julian - floor_divide(y, 100) + floor_divide(y, 400) + 2;
  switch (calendar) {
    case Calendar::days_360:
      return 30 * months + day;
    case Calendar::noleap:
      return without_leap_days;
    case Calendar::all_leap:
      return without_leap_days + y;
    case Calendar::julian:
      return julian;
    case Calendar::standard:
      return gregorian < first_gregorian_day ? julian : gregorian;
    case Calendar::proleptic_gregorian:
      break;
  }
  return gregorian;
}

double start_of_month(Calendar calendar, Count year, Count month) {
  return static_cast<double>(day_number(calendar, year, month, 1)) * seconds_per_day;
}

/// "15:15:42.5", "15:15" or "15", in seconds.
double read_time_of_day(std::istream& in) {
  double seconds = 0;
  for (const double unit : {3600.0, 60.0, 1.0}) {
    double count = 0;
    in >> count;
    seconds += unit * count;
    if (in.eof() || in.peek() != ':') break;
    in.get();
  }
  return seconds;
}

/// "6", "06:00" or "0600", in seconds.
double read_zone(std::istream& in) {
  std::string word;
  in >> word;
  if (word.size() > 2 && word.find(':') == std::string::npos) word.insert(word.size() - 2, ":");
  std::istringstream zone(word + " ");
  const double seconds = read_time_of_day(zone);
  return word.find_first_not_of("0123456789:") == std::string::npos && !zone.fail() ? seconds : std::nan("");
}

}  // namespace

std::optional<Calendar> parse_calendar(std::string_view name) {
  const auto* found = std::ranges::find(names, lower_case(name), &decltype(names)::value_type::first);
  return found == names.end() ? std::nullopt : std::optional(found->second);
}

std::string calendar_name(Calendar calendar) {
  return std::string(std::ranges::find(names, calendar, &decltype(names)::value_type::second)->first);
}

bool share_days(Calendar a, Calendar b) {
  const auto is_real = [](Calendar calendar) {
    return calendar == Calendar::proleptic_gregorian || calendar == Calendar::standard || calendar == Calendar::julian;
  };
  return a == b || (is_real(a) && is_real(b));
}

std::optional<Date> parse_date(const std::string& text, Calendar calendar) {
  std::string plain = lower_case(text);
  for (const char* zone : {"utc", "gmt"}) {
    if (const std::size_t at = plain.find(zone); at != std::string::npos) plain.replace(at, 3, " ");
  }
  std::ranges::replace_if(
      plain, [](char c) { return c == 't' || c == 'z' || c == '_'; }, ' ');
  std::istringstream in(plain + " ");
  const auto next = [&] { return (in >> std::ws).eof() ? '\0' : static_cast<char>(in.peek()); };

  Date date;
  in >> date.year;
  if (in.get() != '-' || !(in >> date.month)) return std::nullopt;
  if (next() != '\0' && (in.get() != '-' || !(in >> date.day))) return std::nullopt;
  if (next() >= '0' && next() <= '9') date.second = read_time_of_day(in);
  if (!(date.second >= 0 && date.second <= seconds_per_day)) return std::nullopt;
  if (next() == '+' || next() == '-') {
    const double sign = in.get() == '+' ? 1 : -1;
    const double zone = read_zone(in);
    if (!(std::abs(zone) <= seconds_per_day) || in.fail()) return std::nullopt;
    date.second -= sign * zone;
  }
  if (next() != '\0' || date.year < -last_year || date.year > last_year || date.month < 1 || date.month > 12 ||
      date.day < 1 ||
      day_number(calendar, date.year, date.month, date.day) >= day_number(calendar, date.year, date.month + 1, 1)) {
    return std::nullopt;
  }
  return date_at(calendar, instant(calendar, date));
}

std::string format_date(const Date& date) {
  const auto second = static_cast<int>(date.second);
  return fmt::format("{:04}-{:02}-{:02} {:02}:{:02}:{:02}", date.year, date.month, date.day, second / 3600,
                     second / 60 % 60, second % 60);
}

double instant(Calendar calendar, const Date& date) {
  return static_cast<double>(day_number(calendar, date.year, date.month, date.day)) * seconds_per_day + date.second;
}

Date date_at(Calendar calendar, double instant) {
  // The days of October 1582 cannot be counted from its start, since ten are missing.
  if (calendar == Calendar::standard && instant >= first_gregorian_day * seconds_per_day) {
    calendar = Calendar::proleptic_gregorian;
  }
  const double origin = start_of_month(calendar, 0, 1);
  const double mean_year = (start_of_month(calendar, 4000, 1) - origin) / 4000;
  Date date{.year = static_cast<Count>((instant - origin) / mean_year) + 1, .month = 12};
  while (start_of_month(calendar, date.year + 1, 1) <= instant) ++date.year;
  while (start_of_month(calendar, date.year, 1) > instant) --date.year;
  while (start_of_month(calendar, date.year, date.month) > instant) --date.month;
  const double into_month = instant - start_of_month(calendar, date.year, date.month);
  date.day = 1 + static_cast<int>(into_month / seconds_per_day);
  date.second = std::fmod(into_month, seconds_per_day);
  return date;
}

double months_after(Calendar calendar, const Date& date, double months) {
  const double whole = std::floor(months);
  const Count month = date.month + static_cast<Count>(whole);
  const double into_month = instant(calendar, date) - start_of_month(calendar, date.year, date.month);
  return into_month + std::lerp(start_of_month(calendar, date.year, month),
                                start_of_month(calendar, date.year, month + 1), months - whole);
}

double year_fraction(Calendar calendar, double instant) {
  const Count year = date_at(calendar, instant).year;
  const double first = start_of_month(calendar, year, 1);
  return (instant - first) / (start_of_month(calendar, year + 1, 1) - first);
}

}  // namespace ocean
