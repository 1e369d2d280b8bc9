#include "drivers/input/cf/coordinates.hpp"

#include <algorithm>
#include <sstream>

#include "drivers/input/cf/text.hpp"
#include "drivers/input/cf/units.hpp"

namespace ocean {
namespace {

using Kind = CoordinateKind;

std::vector<netcdf::Variable> named_coordinates(const netcdf::Variable& variable) {
  std::vector<netcdf::Variable> named;
  std::istringstream names(variable.attributes().text("coordinates").value_or(""));
  for (std::string name; names >> name;) {
    if (auto found = variable.neighbour(name)) named.push_back(*found);
  }
  return named;
}

std::vector<netcdf::Dimension> long_dimensions(const netcdf::Variable& variable) {
  std::vector<netcdf::Dimension> dimensions = variable.dimensions();
  std::erase_if(dimensions, [](const netcdf::Dimension& dimension) { return dimension.size == 1; });
  return dimensions;
}

}  // namespace

Kind kind_of(const netcdf::Variable& coordinate) {
  if (!coordinate.is_numeric()) return Kind::unknown;
  std::string units = attribute(coordinate, "units");
  if (contains(units, " since ")) return Kind::time;
  std::erase_if(units, [](char c) { return c == '_' || c == ' '; });
  if (is_one_of(units, {"degreeseast", "degreeeast", "degreese", "degreee"})) return Kind::longitude;
  if (is_one_of(units, {"degreesnorth", "degreenorth", "degreesn", "degreen"})) return Kind::latitude;
  if (is_one_of(units, {"", "degrees", "degree", "deg"})) {
    const std::string name = lower_case(coordinate.attributes().text("standard_name").value_or(own_name(coordinate)));
    if (is_one_of(name, {"lon", "longitude", "nav_lon", "geolon"})) return Kind::longitude;
    return is_one_of(name, {"lat", "latitude", "nav_lat", "geolat"}) ? Kind::latitude : Kind::unknown;
  }
  if (units == "1") return Kind::unknown;  // an index
  const bool horizontal = is_one_of(attribute(coordinate, "axis"), {"x", "y"}) ||
                          attribute(coordinate, "standard_name").starts_with("projection");
  return !horizontal && find_conversion(attribute(coordinate, "units"), "m") ? Kind::height : Kind::unknown;
}

std::optional<netcdf::Variable> coordinate_of(const netcdf::Variable& variable, const netcdf::Dimension& dimension) {
  const auto serves = [&](const netcdf::Variable& other) {
    return other.dimensions() == std::vector{dimension} && kind_of(other) != Kind::unknown;
  };
  auto named = variable.neighbour(dimension.name);
  if (named && serves(*named)) return named;
  const auto others = named ? named_coordinates(variable) : variable.neighbours();
  const auto found = std::ranges::find_if(others, serves);
  return found == others.end() ? std::nullopt : std::optional(*found);
}

std::vector<netcdf::Variable> lone_coordinates(const netcdf::Variable& variable, Kind kind) {
  for (const netcdf::Dimension& dimension : variable.dimensions()) {
    const auto found = dimension.size == 1 ? coordinate_of(variable, dimension) : std::nullopt;
    if (found && kind_of(*found) == kind) return {*found};
  }
  std::vector<netcdf::Variable> named = named_coordinates(variable);
  std::erase_if(
      named, [&](const netcdf::Variable& other) { return !long_dimensions(other).empty() || kind_of(other) != kind; });
  return named;
}

bool extends_along(const netcdf::Variable& variable, Kind kind, Count fewest_points) {
  return std::ranges::any_of(variable.dimensions(), [&](const netcdf::Dimension& dimension) {
    const auto coordinate = coordinate_of(variable, dimension);
    return dimension.size >= fewest_points && coordinate && kind_of(*coordinate) == kind;
  });
}

std::optional<PointPositions> find_positions(const netcdf::Variable& variable,
                                             const std::optional<netcdf::File>& grid_file) {
  std::vector<netcdf::Variable> candidates = named_coordinates(variable);
  std::ranges::move(variable.neighbours(), std::back_inserter(candidates));
  if (grid_file) std::ranges::move(grid_file->variables(), std::back_inserter(candidates));
  const std::vector<netcdf::Dimension> own = variable.dimensions();
  const auto first_of = [&](Kind kind) {
    return std::ranges::find_if(candidates, [&](const netcdf::Variable& candidate) {
      const auto dimensions = long_dimensions(candidate);
      const auto is_own = [&](const netcdf::Dimension& dimension) { return std::ranges::count(own, dimension) > 0; };
      return dimensions.size() == 2 && std::ranges::all_of(dimensions, is_own) &&
             candidate.dimensions().back() == dimensions.back() && kind_of(candidate) == kind;
    });
  };
  const auto longitude = first_of(Kind::longitude);
  if (longitude == candidates.end()) return std::nullopt;
  const auto latitude = first_of(Kind::latitude);
  if (latitude == candidates.end() || latitude->dimensions() != longitude->dimensions()) return std::nullopt;
  return PointPositions{*longitude, *latitude};
}

bool has_nominal_coordinates(const netcdf::Variable& variable) {
  return std::ranges::any_of(variable.dimensions(), [&](const netcdf::Dimension& dimension) {
    const auto coordinate = coordinate_of(variable, dimension);
    if (!coordinate || kind_of(*coordinate) != Kind::latitude || dimension.size == 0) return false;
    return contains(attribute(*coordinate, "long_name"), "nominal") && std::ranges::max(coordinate->read_all()) > 66;
  });
}

bool is_a_map(const netcdf::Variable& variable) {
  if (!variable.is_numeric() || long_dimensions(variable).size() < 2) return false;
  if (const Kind kind = kind_of(variable); kind == Kind::longitude || kind == Kind::latitude) return false;
  return (extends_along(variable, Kind::longitude) && extends_along(variable, Kind::latitude)) ||
         find_positions(variable);
}

std::vector<double> all_values(const netcdf::Variable& variable) {
  std::vector<Range> ranges;
  Count size = 1;
  for (const netcdf::Dimension& dimension : variable.dimensions()) {
    ranges.push_back({0, dimension.size});
    size *= dimension.size;
  }
  std::vector<double> values(size);
  variable.read_unpacked(ranges, values);
  return values;
}

}  // namespace ocean
