#include "drivers/output/streams/coordinates.hpp"

#include <fmt/format.h>

#include <array>
#include <functional>
#include <map>
#include <utility>

#include "drivers/input/columns/threads.hpp"
#include "drivers/input/state_file.hpp"
#include "drivers/output/streams/region.hpp"

namespace ocean {
namespace {

using TextAttributes = std::vector<std::pair<std::string, std::string>>;

std::string positions_of(Location at) { return fmt::format("lon_{0} lat_{0}", location_suffix(at)); }

void set_all(const netcdf::Attributes& attributes, const TextAttributes& text) {
  for (const auto& [name, value] : text) attributes.set(name, value);
}

/// The nodes along one axis.
struct Line {
  std::string name;
  Range nodes;
  TextAttributes attributes;
  std::function<double(Count)> coordinate;
};

std::vector<Line> lines_of(const Grid& grid, const Box& cells) {
  std::vector<Line> lines;
  for (const bool faces : {false, true}) {
    const Location at{faces, faces, faces};
    const Box nodes = nodes_of(grid, cells, at);
    const std::string of = faces ? " of cell faces" : " of cell centres";
    const auto angle = [&](const std::string& name, const char* units, const char* axis) {
      if (grid.tripolar) {
        return TextAttributes{{"long_name", fmt::format("nominal {}{}", name, of)},
                              {"standard_name", "grid_" + name},
                              {"units", "degrees"},
                              {"axis", axis}};
      }
      return TextAttributes{{"long_name", name + of}, {"standard_name", name}, {"units", units}, {"axis", axis}};
    };
    lines.push_back({dimension_name(X, faces), nodes.x, angle("longitude", "degrees_east", "X"),
                     [&grid, faces](Count i) { return column_longitude(grid, faces, i); }});
    lines.push_back({dimension_name(Y, faces), nodes.y, angle("latitude", "degrees_north", "Y"),
                     [&grid, faces](Count j) { return row_latitude(grid, faces, j); }});
    lines.push_back({dimension_name(Z, faces),
                     nodes.z,
                     {{"long_name", "height at rest" + of},
                      {"standard_name", "height"},
                      {"units", "m"},
                      {"axis", "Z"},
                      {"positive", "up"}},
                     [&grid, at](Count k) { return grid.z(at, k); }});
  }
  return lines;
}

/// What varies along both horizontal axes.
struct Map {
  std::string name;
  Location at;
  TextAttributes attributes;
  std::function<double(Count, Count)> value;
};

std::vector<Map> maps_of(const Grid& grid) {
  std::vector<Map> maps{{"area_cc",
                         ccc,
                         {{"long_name", "area of cells"}, {"standard_name", "cell_area"}, {"units", "m2"}},
                         [&grid](Count i, Count j) { return grid.spacing(ccc, i, j).area; }}};
  if (!grid.tripolar) return maps;
  maps[0].attributes.emplace_back("coordinates", positions_of(ccc));
  for (const Location at : horizontal_locations) {
    maps.push_back({"lon_" + location_suffix(at),
                    at,
                    {{"standard_name", "longitude"}, {"units", "degrees_east"}},
                    [&grid, at](Count i, Count j) { return grid.position(at, i, j).longitude; }});
    maps.push_back({"lat_" + location_suffix(at),
                    at,
                    {{"standard_name", "latitude"}, {"units", "degrees_north"}},
                    [&grid, at](Count i, Count j) { return grid.position(at, i, j).latitude; }});
  }
  return maps;
}

}  // namespace

void define_coordinates(const netcdf::File& file, const Grid& grid, const Box& cells) {
  for (const Line& line : lines_of(grid, cells)) {
    file.add_dimension({line.name, line.nodes.size()});
    set_all(file.add_variable(line.name, {line.name}).attributes(), line.attributes);
  }
  for (const Map& map : maps_of(grid)) {
    set_all(file.add_variable(map.name, dimension_names(map.at, false)).attributes(), map.attributes);
  }
}

void define_topology(const netcdf::File& file, const Grid& grid, const Box& cells) {
  const bool goes_round = nodes_of(grid, cells, fcc).x == cells.x;
  const auto topology = file.add_variable("grid", {}, netcdf::Type::i32).attributes();
  topology.set("topology_dimension", 2, netcdf::Type::i32);
  set_all(topology, {{"cf_role", "grid_topology"},
                     {"node_dimensions", "lon_f lat_f"},
                     {"face_dimensions", fmt::format("lon_c: lon_f (padding: {}) lat_c: lat_f (padding: none)",
                                                     goes_round ? "high" : "none")},
                     {"vertical_dimensions", "z_c: z_f (padding: none)"},
                     {"node_coordinates", grid.tripolar ? positions_of(ffc) : "lon_f lat_f"},
                     {"face_coordinates", grid.tripolar ? positions_of(ccc) : "lon_c lat_c"}});
}

void write_axes(const netcdf::File& file, const Grid& grid, const Box& cells) {
  std::vector<double> values;
  for (const Line& line : lines_of(grid, cells)) {
    values.clear();
    for (Count n = line.nodes.begin; n < line.nodes.end; ++n) values.push_back(line.coordinate(n));
    file.variable(line.name).write({{0, line.nodes.size()}}, values);
  }
  if (const auto topology = file.find("grid")) topology->write({}, std::array{0.0});
}

void write_maps(const OutputFile& file, const Grid& grid, const Box& cells, Storage& storage) {
  for (const Map& map : maps_of(grid)) {
    const Box nodes = nodes_of(grid, cells, map.at);
    storage.write_computed({file, map.name}, {nodes.x, nodes.y},
                           [&](const Box& box, std::span<double> values) { tabulate(box, values, map.value); });
  }
}

void place_on_topology(const netcdf::Attributes& variable, Location at) {
  const std::map<std::string, std::string> sgrid_names{
      {"cc", "face"}, {"fc", "edge1"}, {"cf", "edge2"}, {"ff", "node"}};
  variable.set("grid", "grid");
  variable.set("location", sgrid_names.at(location_suffix(at)));
}

void place_on_grid(const netcdf::Attributes& variable, const Grid& grid, Location at) {
  if (grid.tripolar) variable.set("coordinates", positions_of(at));
  if (!at.x_face && !at.y_face) variable.set("cell_measures", "area: area_cc");
}

}  // namespace ocean
