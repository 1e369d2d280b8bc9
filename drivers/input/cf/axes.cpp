#include "drivers/input/cf/axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/error.hpp"
#include "drivers/input/cf/text.hpp"
#include "drivers/input/cf/units.hpp"

namespace ocean {
namespace {

using Kind = CoordinateKind;

/// As a part of the spacing: how far a repeated column may lie from the first.
constexpr double same_column = 0.05;

void set_halfway_edges(FileAxis& axis) {
  const auto& points = axis.points;
  const std::size_t n = points.size();
  axis.edges.assign(n + 1, 0);
  for (std::size_t i = 1; i < n; ++i) axis.edges[i] = (points[i - 1] + points[i]) / 2;
  axis.edges[0] = 2 * points[0] - axis.edges[1];
  axis.edges[n] = 2 * points[n - 1] - axis.edges[n - 1];
}

std::vector<double> read_points(const netcdf::Variable& coordinate) {
  // A coordinate's valid_range often belongs to another convention than its values, so only packing is honoured.
  const bool is_packed = !coordinate.attributes().numbers("scale_factor").empty();
  std::vector<double> values = is_packed ? all_values(coordinate) : coordinate.read_all();
  if (values.size() < 2 || !std::ranges::all_of(values, [](double value) { return std::abs(value) < 1e18; })) {
    throw InputError(fmt::format("{} needs at least two points, none of them missing.", coordinate.where()));
  }
  return values;
}

FileAxis in_rising_order(const netcdf::Variable& coordinate, const std::vector<double>& values) {
  FileAxis axis;
  axis.stored.resize(values.size());
  std::iota(axis.stored.begin(), axis.stored.end(), 0);
  std::ranges::stable_sort(axis.stored, {}, [&](Count index) { return values[static_cast<std::size_t>(index)]; });
  for (const Count index : axis.stored) axis.points.push_back(values[static_cast<std::size_t>(index)]);
  if (values.size() < 2 || std::ranges::adjacent_find(axis.points) != axis.points.end()) {
    throw InputError(fmt::format("{} holds the same point twice.", coordinate.where()));
  }
  set_halfway_edges(axis);
  return axis;
}

/// A circle starts at Greenwich and a sector at its western side, so that no convention changes a result.
FileAxis read_longitudes(const netcdf::Variable& coordinate) {
  std::vector<double> values = read_points(coordinate);
  // The median, since a sector that crosses the end of its convention's range has one wide step.
  std::vector<double> steps;
  for (std::size_t i = 1; i < values.size(); ++i) steps.push_back(std::abs(values[i] - values[i - 1]));
  std::ranges::sort(steps);
  const double spacing = steps[(steps.size() - 1) / 2];
  const auto repeats = [&](double value) { return std::abs(value - values.front()) > 360 - same_column * spacing; };
  const bool last_is_first = std::abs(values.back() - values.front()) < same_column * spacing;
  values.erase(last_is_first ? values.end() - 1 : std::ranges::find_if(values, repeats), values.end());
  for (double& value : values) value -= 360 * std::floor(value / 360);

  FileAxis axis = in_rising_order(coordinate, values);
  std::vector<double> gaps(axis.size());
  std::adjacent_difference(axis.points.begin(), axis.points.end(), gaps.begin());
  gaps[0] = axis.points.front() + 360 - axis.points.back();
  const auto widest = std::ranges::max_element(gaps);
  if (*widest < 1.5 * 360 / static_cast<double>(axis.size())) {
    axis.goes_round = true;
    axis.edges.front() = axis.points.front() - gaps[0] / 2;
    axis.edges.back() = axis.edges.front() + 360;
    return axis;
  }
  const double west = axis.points[static_cast<std::size_t>(widest - gaps.begin())];
  for (double& value : values) value += value < west ? 360 : 0;
  return in_rising_order(coordinate, values);
}

FileAxis read_latitudes(const netcdf::Variable& coordinate) {
  FileAxis axis = in_rising_order(coordinate, read_points(coordinate));
  if (std::max(-axis.points.front(), axis.points.back()) > 90.01) {
    throw InputError(fmt::format("{} runs from {} to {}, which is beyond the poles.", coordinate.where(),
                                 axis.points.front(), axis.points.back()));
  }
  for (double& edge : axis.edges) edge = std::clamp(edge, -90.0, 90.0);
  return axis;
}

/// The ocean is below the surface, so the values tell depth from height, also where `positive` is missing or wrong.
FileAxis read_heights(const netcdf::Variable& coordinate) {
  std::vector<double> values = read_points(coordinate);
  const double sign = std::reduce(values.begin(), values.end()) > 0 ? -1 : 1;
  const double scale = sign * find_conversion(attribute(coordinate, "units"), "m").value_or(Conversion{}).scale;
  for (double& value : values) value *= scale;
  FileAxis axis = in_rising_order(coordinate, values);

  if (const auto bounds = coordinate.neighbour(coordinate.attributes().text("bounds").value_or("bounds"))) {
    std::vector<double> pairs = bounds->read_all();
    if (pairs.size() != 2 * values.size()) return axis;
    for (double& bound : pairs) bound *= scale;
    std::ranges::sort(pairs);
    for (std::size_t k = 0; k < axis.size(); ++k) axis.edges[k] = pairs[2 * k];
    axis.edges.back() = pairs.back();
    return axis;
  }
  // Layers that have the points at their centres, if there are such.
  std::vector<double> faces(axis.edges.size());
  for (std::size_t k = axis.size(); k-- > 0;) faces[k] = 2 * axis.points[k] - faces[k + 1];
  if (std::ranges::adjacent_find(faces, std::greater_equal{}) == faces.end()) axis.edges = faces;
  axis.edges.back() = 0;
  return axis;
}

FileAxis with_bounds(FileAxis axis, const netcdf::Variable& coordinate) {
  const auto bounds = coordinate.neighbour(coordinate.attributes().text("bounds").value_or("bounds"));
  if (!bounds || bounds->dimensions().size() != 2 || bounds->dimensions().back().size != 2) return axis;
  if (bounds->dimensions().front() != coordinate.dimensions().front()) return axis;
  const std::vector<double> pairs = all_values(*bounds);
  if (std::ranges::any_of(pairs, [](double bound) { return std::isnan(bound); })) return axis;
  for (const Count index : axis.stored) axis.bounds.insert(axis.bounds.end(), {pairs[2 * index], pairs[2 * index + 1]});
  return axis;
}

/// The base of the layer whose one point this is.
double read_lone_bottom(const netcdf::Variable& coordinate) {
  const double scale = find_conversion(attribute(coordinate, "units"), "m").value_or(Conversion{}).scale;
  double depth = 2 * std::abs(coordinate.read_all().front());
  if (const auto bounds = coordinate.neighbour(coordinate.attributes().text("bounds").value_or("bounds"))) {
    depth = 0;
    for (const double bound : bounds->read_all()) depth = std::max(depth, std::abs(bound));
  }
  return -scale * depth;
}

FileAxis counting(Count size) {
  FileAxis axis{.points = std::vector<double>(size), .stored = std::vector<Count>(size)};
  std::iota(axis.points.begin(), axis.points.end(), 0);
  std::iota(axis.stored.begin(), axis.stored.end(), 0);
  set_halfway_edges(axis);
  return axis;
}

/// Whether the first and last rows lie along parallels, and the first and last columns along meridians.
bool is_rectilinear(const PointPositions& positions) {
  const std::vector<netcdf::Dimension> dimensions = positions.longitude.dimensions();
  if (dimensions.size() != 2) return false;
  const Range rows{0, dimensions[0].size};
  const Range columns{0, dimensions[1].size};
  const auto is_constant = [](const netcdf::Variable& angle, Range y, Range x) {
    std::vector<double> line(y.size() * x.size());
    angle.read({y, x}, line);
    return std::ranges::all_of(line, [&](double value) { return std::abs(value - line.front()) < 1e-4; });
  };
  return is_constant(positions.latitude, {0, 1}, columns) && is_constant(positions.longitude, rows, {0, 1}) &&
         is_constant(positions.latitude, {rows.end - 1, rows.end}, columns) &&
         is_constant(positions.longitude, rows, {columns.end - 1, columns.end});
}

/// Empty for a grid of meridians and parallels.
std::optional<PointPositions> curvilinear_positions(const netcdf::Variable& variable,
                                                    const std::optional<netcdf::File>& grid_file) {
  const bool has_axes = extends_along(variable, Kind::longitude) && extends_along(variable, Kind::latitude);
  auto positions = find_positions(variable, grid_file);
  if (positions) return has_axes && is_rectilinear(*positions) ? std::nullopt : positions;
  if (has_axes && !has_nominal_coordinates(variable)) return std::nullopt;
  throw InputError(fmt::format(
      "{} {}. It needs coordinates with the units degrees_east and degrees_north, along one dimension each or along "
      "two. If those are in another file, give that as its grid_file.",
      variable.where(),
      has_axes ? "has only nominal longitudes and latitudes" : "is not on a longitude-latitude grid"));
}

}  // namespace

FileAxes read_axes(const netcdf::Variable& variable, const std::optional<netcdf::File>& grid_file) {
  FileAxes axes{.curvilinear = curvilinear_positions(variable, grid_file), .time = read_time_axis(variable)};
  const auto of_mesh = axes.curvilinear ? axes.curvilinear->longitude.dimensions() : std::vector<netcdf::Dimension>();
  const auto dimensions = variable.dimensions();
  for (std::size_t n = 0; n < dimensions.size(); ++n) {
    const auto coordinate = coordinate_of(variable, dimensions[n]);
    const Kind kind = coordinate ? kind_of(*coordinate) : Kind::unknown;
    if (dimensions[n].size == 1) {
      if (kind == Kind::height) axes.lone_bottom = read_lone_bottom(*coordinate);
    } else if (std::ranges::count(of_mesh, dimensions[n]) > 0) {
      ((dimensions[n] == of_mesh.back() ? axes.longitude : axes.latitude) = counting(dimensions[n].size)).dimension = n;
    } else if (kind == Kind::longitude && axes.longitude.size() == 0 && of_mesh.empty()) {
      (axes.longitude = with_bounds(read_longitudes(*coordinate), *coordinate)).dimension = n;
    } else if (kind == Kind::latitude && axes.latitude.size() == 0 && of_mesh.empty()) {
      (axes.latitude = with_bounds(read_latitudes(*coordinate), *coordinate)).dimension = n;
    } else if (kind == Kind::height && !axes.height) {
      axes.height.emplace(read_heights(*coordinate)).dimension = n;
    } else if (!axes.time || axes.time->dimension != n) {
      throw InputError(fmt::format(
          "{} has a dimension {} that is neither depth nor time. Its coordinate needs units such as \"m\" or \"days "
          "since 2000-01-01\".",
          variable.where(), dimensions[n].name));
    }
  }
  if (axes.longitude.size() == 0 || axes.latitude.size() == 0) {
    throw InputError(fmt::format("{} needs two different horizontal dimensions.", variable.where()));
  }
  return axes;
}

}  // namespace ocean
