#include "drivers/input/cf/time_axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "drivers/input/cf/coordinates.hpp"
#include "drivers/input/cf/text.hpp"
#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

Calendar calendar_of(const netcdf::Variable& coordinate) {
  const std::string name = coordinate.attributes().text("calendar").value_or("standard");
  if (const auto calendar = parse_calendar(name)) return *calendar;
  throw InputError(fmt::format("{} has the calendar \"{}\", not one of CF's.", coordinate.where(), name));
}

/// An origin may be a bare year.
std::optional<Date> parse_origin(const std::string& text, Calendar calendar) {
  const bool is_year = text.size() <= 4 && text.find_first_not_of("0123456789") == std::string::npos;
  return parse_date(is_year ? text + "-01" : text, calendar);
}

/// Of values in the coordinate's units.
std::vector<double> instants(const netcdf::Variable& coordinate, Calendar calendar, std::vector<double> values) {
  const std::string units = attribute(coordinate, "units");
  const std::string unit = lower_case(units.substr(0, units.find(" since ")));
  const auto origin = parse_origin(lower_case(units.substr(units.find(" since ") + 7)), calendar);
  const auto seconds = unit.starts_with("month") ? 30 * seconds_per_day : parse_duration(fmt::format("1{}", unit));
  if (!origin || !seconds) {
    throw InputError(fmt::format("{} has the units \"{}\", but needs the like of \"days since 2000-01-01\".",
                                 coordinate.where(), units));
  }
  // Publishers mean the calendar's months and years, not fixed lengths.
  const bool counts_months = unit.starts_with("month") || unit.starts_with("year");
  const double months_per_unit = unit.starts_with("year") ? 12 : 1;
  const double first = instant(calendar, *origin);
  for (double& value : values) {
    if (!(std::abs(value * *seconds) < 1e14)) {
      throw InputError(fmt::format("{} holds {}, which is no date.", coordinate.where(), value));
    }
    value = counts_months ? months_after(calendar, *origin, months_per_unit * value) : first + value * *seconds;
  }
  return values;
}

TimeAxis read_records(const netcdf::Variable& variable, const netcdf::Variable& coordinate) {
  const auto attributes = coordinate.attributes();
  std::string methods = attribute(variable, "cell_methods");
  std::erase(methods, ' ');
  TimeAxis axis{.calendar = calendar_of(coordinate),
                .is_climatology = attributes.text("climatology") || attributes.text("modulo") ||
                                  !attributes.numbers("modulo").empty(),
                .holds_means = contains(methods, "time:mean")};
  for (const double stamp : instants(coordinate, axis.calendar, coordinate.read_all())) {
    axis.records.push_back({.stamp = stamp, .stored = std::ssize(axis.records)});
  }
  const auto bounds = coordinate.neighbour(attributes.text("bounds").value_or("bounds"));
  const std::vector<double> given =
      bounds && !contains(methods, "time:point") ? all_values(*bounds) : std::vector<double>();
  if (given.size() == 2 * axis.records.size() && std::ranges::none_of(given, [](double x) { return std::isnan(x); })) {
    const std::vector<double> pairs = instants(coordinate, axis.calendar, given);
    for (TimeAxis::Record& record : axis.records) {
      const auto [begin, end] = std::minmax(pairs[2 * record.stored], pairs[2 * record.stored + 1]);
      // Bounds that a tool has left behind in other units, or that span a climatology's years, do not place a record.
      const bool fit = begin < end && begin - 1 <= record.stamp && record.stamp <= end + 1;
      if (fit && !axis.is_climatology) record.bounds = Interval{begin, end};
    }
  }
  std::ranges::sort(axis.records, {}, &TimeAxis::Record::stamp);
  if (axis.records.empty()) throw InputError(fmt::format("{} has no records.", variable.where()));
  if (std::ranges::adjacent_find(axis.records, {}, &TimeAxis::Record::stamp) != axis.records.end()) {
    throw InputError(fmt::format("{} holds the same point twice.", coordinate.where()));
  }
  const auto overlap = [](const TimeAxis::Record& a, const TimeAxis::Record& b) {
    return a.when() >= b.when() || (a.bounds && b.bounds && a.bounds->begin == b.bounds->begin);
  };
  if (std::ranges::adjacent_find(axis.records, overlap) != axis.records.end()) {
    throw InputError(
        fmt::format("{} has intervals that start together, as running totals do. Each record needs its own.",
                    bounds.value_or(coordinate).where()));
  }
  return axis;
}

}  // namespace

std::optional<TimeAxis> read_time_axis(const netcdf::Variable& variable) {
  const std::vector<netcdf::Dimension> dimensions = variable.dimensions();
  for (std::size_t n = 0; n < dimensions.size(); ++n) {
    const auto coordinate = coordinate_of(variable, dimensions[n]);
    if (dimensions[n].size == 1 || !coordinate || kind_of(*coordinate) != CoordinateKind::time) continue;
    TimeAxis axis = read_records(variable, *coordinate);
    axis.dimension = n;
    return axis;
  }
  std::vector<netcdf::Variable> lone = lone_coordinates(variable, CoordinateKind::time);
  // A forecast's start is not the time that it is for.
  std::ranges::stable_partition(
      lone, [](const netcdf::Variable& time) { return attribute(time, "standard_name") == "time"; });
  try {
    return lone.empty() ? std::nullopt : std::optional(read_records(variable, lone.front()));
  } catch (const InputError&) {
    return std::nullopt;  // a single record needs no date
  }
}

}  // namespace ocean
