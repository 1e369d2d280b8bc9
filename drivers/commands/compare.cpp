#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "drivers/commands/commands.hpp"
#include "drivers/input/state_file.hpp"

namespace ocean {
namespace {

using Dimensions = std::vector<netcdf::Dimension>;

struct Difference {
  double largest = 0;  ///< infinite where either value is not finite
  double scale = 0;    ///< the largest magnitude in the second file
  Count offset = 0;    ///< of the largest, in the order of the file

  [[nodiscard]] double relative() const { return largest == 0 ? 0 : largest / scale; }
};

/// Cuts the variable into blocks of bounded size, in the order of the file.
template <class Visit>
void for_each_block(const Dimensions& dimensions, std::vector<Range> ranges, const Visit& visit) {
  constexpr Count most_values = 1 << 18;
  if (ranges.size() == dimensions.size()) return visit(ranges);
  const Count size = dimensions[ranges.size()].size;
  Count inner = 1;
  for (std::size_t d = ranges.size() + 1; d < dimensions.size(); ++d) inner *= std::max<Count>(dimensions[d].size, 1);
  const Count stride = std::max<Count>(most_values / inner, 1);
  ranges.emplace_back();
  for (Count begin = 0; begin < size; begin += stride) {
    ranges.back() = {begin, std::min(begin + stride, size)};
    for_each_block(dimensions, ranges, visit);
  }
}

bool is_missing(double value, const std::vector<double>& fill) {
  return !fill.empty() && (value == fill.front() || (std::isnan(value) && std::isnan(fill.front())));
}

Difference difference_of(const netcdf::Variable& first, const netcdf::Variable& second) {
  const std::vector<double> first_fill = first.attributes().numbers("_FillValue");
  const std::vector<double> second_fill = second.attributes().numbers("_FillValue");
  std::vector<std::size_t> inner(std::max<std::size_t>(first.dimensions().size(), 1) - 1);
  std::iota(inner.begin(), inner.end(), 1);
  first.keep_chunks_along(inner);
  second.keep_chunks_along(inner);
  Difference difference;
  Count offset = 0;
  std::vector<double> a;
  std::vector<double> b;
  for_each_block(first.dimensions(), {}, [&](const std::vector<Range>& ranges) {
    std::size_t size = 1;
    for (const Range range : ranges) size *= range.size();
    a.resize(size);
    b.resize(size);
    first.read(ranges, a);
    second.read(ranges, b);
    for (std::size_t n = 0; n < size; ++n, ++offset) {
      // Land is missing in some files and 0 in others.
      const double expected = is_missing(b[n], second_fill) ? 0 : b[n];
      double gap = std::abs((is_missing(a[n], first_fill) ? 0 : a[n]) - expected);
      if (std::isnan(gap)) gap = HUGE_VAL;
      if (std::isfinite(expected)) difference.scale = std::max(difference.scale, std::abs(expected));
      if (gap > difference.largest) difference = {gap, difference.scale, offset};
    }
  });
  for (const netcdf::Variable& variable : {first, second}) variable.keep_chunks_along({});  // frees them
  return difference;
}

std::string place_of(Count offset, const Dimensions& dimensions) {
  std::vector<std::string> indices(dimensions.size());
  for (std::size_t d = dimensions.size(); d-- > 0; offset /= dimensions[d].size) {
    indices[d] = fmt::format("{}={}", dimensions[d].name, offset % dimensions[d].size);
  }
  return fmt::format("{}", fmt::join(indices, " "));
}

std::vector<Count> shape_of(const netcdf::Variable& variable) {
  std::vector<Count> shape;
  for (const netcdf::Dimension& dimension : variable.dimensions()) shape.push_back(dimension.size);
  return shape;
}

/// What a state file may leave out: all but u, v, eta and the tracers.
bool is_optional(const netcdf::Variable& variable) {
  const std::string& name = variable.name();
  const bool is_metric =
      name.ends_with("_cc") || name.ends_with("_fc") || name.ends_with("_cf") || name.ends_with("_ff");
  return variable.dimensions().size() < 2 || is_metric || name == "w" || name == "U" || name == "V" ||
         std::ranges::any_of(accompaniments, [&](const auto& known) { return name.starts_with(known.variable); });
}

/// Returns whether the other file lacks a field that it should have.
bool list_unmatched(const netcdf::File& file, const netcdf::File& other) {
  std::vector<std::string> names;
  bool matters = false;
  for (const netcdf::Variable& variable : file.variables()) {
    if (other.find(variable.name())) continue;
    names.push_back(variable.name());
    matters = matters || !is_optional(variable);
  }
  if (!names.empty()) fmt::print("Only in {}: {}\n", file.path().string(), fmt::join(names, ", "));
  return matters;
}

}  // namespace

ExitStatus compare_files(const Request& request) {
  const auto first = netcdf::File::open(request.compared.at(0));
  const auto second = netcdf::File::open(request.compared.at(1));
  std::vector<std::pair<netcdf::Variable, netcdf::Variable>> pairs;
  for (const netcdf::Variable& variable : first.variables()) {
    const auto other = second.find(variable.name());
    if (!other || !variable.is_numeric() || !other->is_numeric()) continue;
    if (shape_of(variable) != shape_of(*other)) {
      throw InputError(fmt::format("{} has the shape {}, but {} has {}.", variable.where(),
                                   fmt::join(shape_of(variable), "x"), other->where(),
                                   fmt::join(shape_of(*other), "x")));
    }
    pairs.emplace_back(variable, *other);
  }
  if (pairs.empty()) throw InputError("the two files have no variable in common.");

  std::vector<std::string> above;
  fmt::print("{:<16} {:>10} {:>10} {:>10}  {}\n", "field", "largest", "difference", "relative", "where, from 0");
  for (const auto& [a, b] : pairs) {
    const Difference difference = difference_of(a, b);
    const bool is_above = difference.relative() > request.tolerance;
    if (is_above) above.push_back(a.name());
    const bool is_coordinate = a.dimensions().size() == 1 && a.dimensions().front().name == a.name();
    if (is_coordinate && !is_above) continue;
    fmt::print("{:<16} {:>10.3e} {:>10.3e} {:>10.3e}  {}\n", a.name(), difference.scale, difference.largest,
               difference.relative(), difference.largest > 0 ? place_of(difference.offset, a.dimensions()) : "");
  }
  const bool second_lacks = list_unmatched(first, second);
  const bool first_lacks = list_unmatched(second, first);
  if (!above.empty()) fmt::print("Above the tolerance of {}: {}\n", request.tolerance, fmt::join(above, ", "));
  if (first_lacks || second_lacks) fmt::print("The files do not hold the same fields.\n");
  if (!above.empty() || first_lacks || second_lacks) return failed;
  fmt::print("The files agree to {}.\n", request.tolerance);
  return done;
}

}  // namespace ocean
