#include "drivers/input/state_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "grids/angles.hpp"

namespace ocean {
namespace {

std::string shape(const std::vector<netcdf::Dimension>& dimensions) {
  std::string text;
  for (const auto& [name, size] : dimensions) text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", name, size);
  return "(" + text + ")";
}

/// Empty if the file has no such list.
std::vector<double> coordinate(const netcdf::File& file, const std::string& name) {
  const auto variable = file.find(name);
  return variable && variable->dimensions().size() == 1 ? variable->read_all() : std::vector<double>{};
}

double value_at(const netcdf::Variable& variable, Count i, Count j) {
  if (!state_location(variable) || variable.dimensions().size() != 2) {
    throw InputError(variable.where() + " must have a latitude and a longitude dimension.");
  }
  double value = 0;
  variable.read({{j, j + 1}, {i, i + 1}}, {&value, 1});
  return value;
}

/// Inverts Murray's map along the first line of x faces, which runs from the southern wall to the first pole.
void read_tripolar_shape(const netcdf::File& file, Grid& grid) {
  const auto rounded = [](double angle) { return std::round(angle * 1e8) / 1e8; };
  const auto distance = [](double latitude) { return std::tan(radians(90 - latitude) / 2); };
  const netcdf::Variable latitude = file.variable("lat_fc");
  const double pole = value_at(latitude, 0, grid.ny - 1);
  const double longitude = rounded(value_at(file.variable("lon_fc"), 0, grid.ny - 1));
  grid.tripolar = NorthPoles{rounded(pole), longitude - 360 * std::floor(longitude / 360)};
  const double squared = std::pow(distance(value_at(latitude, 0, 0)), 2) - std::pow(distance(pole), 2);
  grid.south = rounded(90 - 2 * degrees(std::atan(std::sqrt(squared))));
}

class StateVariableSource final : public Source {
 public:
  explicit StateVariableSource(const netcdf::Variable& variable)
      : variable_(variable), has_levels_(variable.dimensions().size() == 3) {
    variable.keep_chunks_along(has_levels_ ? std::vector<std::size_t>{1, 2} : std::vector<std::size_t>{0, 1});
  }

  void sample(Count /*record*/, const Grid& /*grid*/, Location /*at*/, const Box& box,
              std::span<double> values) const override {
    const std::span stored = has_levels_ ? values : values.first(box.x.size() * box.y.size());
    variable_.read_unpacked(state_ranges(box, has_levels_), stored);
    for (std::size_t n = stored.size(); n < values.size(); ++n) values[n] = values[n - stored.size()];
  }

  [[nodiscard]] bool varies_with_depth() const override { return has_levels_; }

 private:
  netcdf::Variable variable_;
  bool has_levels_;
};

}  // namespace

std::string dimension_name(Axis axis, bool on_faces) {
  return std::array{"lon", "lat", "z"}.at(axis) + std::string(on_faces ? "_f" : "_c");
}

std::vector<std::string> dimension_names(Location at, bool has_levels) {
  std::vector names{dimension_name(Y, at.y_face), dimension_name(X, at.x_face)};
  if (has_levels) names.insert(names.begin(), dimension_name(Z, at.z_face));
  return names;
}

std::vector<netcdf::Dimension> state_dimensions(const Grid& grid, Location at, bool has_levels) {
  const std::vector<Range> ranges = state_ranges(grid.nodes(at), has_levels);
  std::vector<netcdf::Dimension> dimensions;
  for (const std::string& name : dimension_names(at, has_levels))
    dimensions.push_back({name, ranges[dimensions.size()].size()});
  return dimensions;
}

std::vector<double> state_coordinate(const Grid& grid, Axis axis, bool on_faces) {
  const Location at{on_faces, on_faces, on_faces};
  std::vector<double> values(state_dimensions(grid, at, true).at(Z - axis).size);
  for (Count n = 0; n < std::ssize(values); ++n) {
    if (axis == Z) {
      values[n] = grid.z(at, n);
    } else if (grid.tripolar) {
      values[n] = static_cast<double>(n) + (on_faces ? 0 : 0.5);
    } else {
      values[n] = axis == X ? grid.position(at, n, 0).longitude : grid.position(at, 0, n).latitude;
    }
  }
  return values;
}

std::vector<Range> state_ranges(const Box& box, bool has_levels) {
  return has_levels ? std::vector{box.z, box.y, box.x} : std::vector{box.y, box.x};
}

std::optional<Location> state_location(const netcdf::Variable& variable) {
  const auto dimensions = variable.dimensions();
  if (dimensions.size() != 2 && dimensions.size() != 3) return std::nullopt;
  std::array<bool, 3> on_faces{};
  for (std::size_t axis = 0; axis < dimensions.size(); ++axis) {
    const std::string& name = dimensions[dimensions.size() - 1 - axis].name;
    on_faces.at(axis) = name.ends_with("_f");
    if (name != dimension_name(static_cast<Axis>(axis), on_faces.at(axis))) return std::nullopt;
  }
  return Location{on_faces[X], on_faces[Y], on_faces[Z]};
}

std::optional<Grid> read_state_grid(const netcdf::File& file) {
  const auto lon_c = coordinate(file, "lon_c");
  const auto lon_f = coordinate(file, "lon_f");
  const auto lat_f = coordinate(file, "lat_f");
  if (lon_c.empty() || lon_f.empty() || lat_f.size() < 2) return std::nullopt;
  Grid grid{.nx = std::ssize(lon_c), .ny = std::ssize(lat_f) - 1, .z_faces = coordinate(file, "z_f")};
  if (file.find("lat_fc")) {
    read_tripolar_shape(file, grid);
    return grid;
  }
  grid.periodic_x = lon_f.size() == lon_c.size();
  grid.west = lon_f.front();
  grid.east = grid.periodic_x ? lon_c.back() + (lon_c.front() - grid.west) : lon_f.back();
  if (std::abs(grid.east - grid.west - 360) < 1e-4) grid.east = grid.west + 360;
  grid.south = lat_f.front();
  grid.north = lat_f.back();
  return grid;
}

bool is_on_tripolar_nodes(const netcdf::File& file, const netcdf::Variable& variable, const Grid& grid, Location at) {
  const auto found = variable.dimensions();
  if (!grid.tripolar || found.size() < 2) return false;
  if (!std::ranges::equal(std::span(found).last(2), state_dimensions(grid, at, false))) return false;
  const auto own = read_state_grid(file);
  return own && own->tripolar == grid.tripolar && own->south == grid.south;
}

std::optional<std::string> grid_mismatch(const netcdf::File& file, const netcdf::Variable& variable, const Grid& grid,
                                         Location at) {
  const auto found = variable.dimensions();
  const auto needed = state_dimensions(grid, at, found.size() > 2);
  if (found != needed) {
    return fmt::format("it has the dimensions {}, but the grid's are {}", shape(found), shape(needed));
  }

  for (std::size_t axis = 0; axis < needed.size(); ++axis) {
    for (const bool on_faces : {false, true}) {
      const std::string name = dimension_name(static_cast<Axis>(axis), on_faces);
      const auto given = coordinate(file, name);
      const auto own = state_coordinate(grid, static_cast<Axis>(axis), on_faces);
      for (std::size_t n = 0; n < std::min(given.size(), own.size()); ++n) {
        const double tolerance = 1e-6 * std::max(1.0, std::abs(own[n]));  // single precision passes
        if (std::abs(given[n] - own[n]) <= tolerance) continue;
        return fmt::format("its {}[{}] is {:.9g}, but the grid's is {:.9g}", name, n, given[n], own[n]);
      }
    }
  }
  const auto other = grid.tripolar ? read_state_grid(file) : std::nullopt;
  if (other && other->tripolar && (other->tripolar != grid.tripolar || other->south != grid.south)) {
    return "its tripolar grid has other poles or another southern edge";
  }
  return std::nullopt;
}

SharedSource state_variable_source(const netcdf::Variable& variable) {
  return std::make_shared<StateVariableSource>(variable);
}

}  // namespace ocean
