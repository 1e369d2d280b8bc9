#include "drivers/input/cf/contents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "drivers/input/cf/axes.hpp"
#include "drivers/input/cf/text.hpp"
#include "drivers/input/cf/units.hpp"
#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

/// Undoes the rounding of coordinates to Float32.
double rounded(double angle) { return std::round(angle * 1e4) / 1e4; }

/// Its name, standard name and long name, in lower case, with a blank before and after each word.
std::string names_of(const netcdf::Variable& variable) {
  std::string words = fmt::format(" {} {} {} ", lower_case(own_name(variable)), attribute(variable, "standard_name"),
                                  attribute(variable, "long_name"));
  std::ranges::replace_if(
      words, [](char c) { return c == '_' || c == '-'; }, ' ');
  return words;
}

bool mentions(const std::string& text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

/// ECMWF counts every flux through the surface as positive downward, but gives some the standard names of upward ones.
bool is_ecmwf_flux(const netcdf::Variable& variable) {
  const std::string units = attribute(variable, "units");
  const bool is_ecmwfs = contains(units, "**") || contains(units, "water equivalent") || units.starts_with('j') ||
                         variable.attributes().text("GRIB_shortName") || variable.attributes().text("GRIB_stepType");
  const std::string name = own_name(variable);
  return is_one_of(name, {"sshf", "slhf", "msshf", "mslhf", "avg_ishf", "avg_slhtf", "tp"}) ||
         (is_ecmwfs && is_one_of(name, {"ishf", "ssr", "str", "ssrd", "strd", "e", "ie", "mer", "avg_ie", "mtpr",
                                        "ewss", "nsss", "iews", "inss", "metss", "mntss", "avg_iews", "avg_inss"}));
}

}  // namespace

std::vector<netcdf::Variable> maps_in(const netcdf::File& file) {
  std::vector<netcdf::Variable> maps = file.variables();
  std::erase_if(maps, [](const netcdf::Variable& variable) { return !is_a_map(variable); });
  return maps;
}

std::optional<Grid> read_map_grid(const std::vector<netcdf::Variable>& maps) {
  for (const netcdf::Variable& map : maps) {
    if (!extends_along(map, CoordinateKind::height)) continue;
    if (has_nominal_coordinates(map)) return std::nullopt;
    const FileAxes axes = read_axes(map);
    const FileAxis& x = axes.longitude;
    const FileAxis& y = axes.latitude;
    const bool avoids_poles = std::max(-y.edges.front(), y.edges.back()) < 89.99;
    if (axes.curvilinear || !axes.height || !x.is_even() || !y.is_even() || !avoids_poles ||
        axes.height->edges.back() != 0) {
      return std::nullopt;
    }
    const double west = rounded(x.edges.front());
    return Grid{.nx = std::ssize(x.points),
                .ny = std::ssize(y.points),
                .z_faces = axes.height->edges,
                .west = west,
                .east = x.goes_round ? west + 360 : rounded(x.edges.back()),
                .south = rounded(y.edges.front()),
                .north = rounded(y.edges.back()),
                .periodic_x = x.goes_round};
  }
  return std::nullopt;
}

bool may_be_relief(const netcdf::Variable& map) {
  if (map.dimensions().size() != 2 || !find_conversion(attribute(map, "units"), "m")) return false;
  const std::string names = names_of(map);
  if (mentions(names, {"sea floor depth", "bathymetry", "bedrock"})) return true;
  if (mentions(names, {"layer",        " mld",      " mlotst",   " blh ",    " hbl",        "cline",   "isotherm",
                       "isopycnal",    "wave",      " swh ",     " hs ",     "sea surface", " ssh",    " sla ",
                       " zos ",        " adt ",     " mdt ",     " eta ",    "dynamic",     "anomaly", " geoid height",
                       " tid",         "amplitude", "thick",     "snow",     "precip",      "rain ",   " tp ",
                       "runoff",       "evapor",    "roughness", "distance", "radius",      "photic",  "secchi",
                       "mixing",       "ekman",     "error",     "cloud",    "steric",      "draft",   "saturation",
                       "geopotential", "maximum"})) {
    return false;
  }
  const bool has_only_a_name = attribute(map, "standard_name").empty() &&
                               is_one_of(attribute(map, "long_name"), {"", lower_case(own_name(map))});
  // GDAL calls any map a band, and GMT z.
  return has_only_a_name || direction_by_names(map) || mentions(names, {" band", " z ", "gebco", "srtm"});
}

std::optional<std::string> direction_by_names(const netcdf::Variable& relief) {
  const std::string names = names_of(relief);
  if (mentions(names, {"depth", "bathy"}) && !mentions(names, {"elevation", "height", "topo"})) return "down";
  if (mentions(names, {"elev", "height", "altitude", "relief", "topo", "bottom", "floor", " bed", "seabed", "terrain",
                       " dem ", " rose "}))
    return "up";
  return std::nullopt;
}

std::optional<std::string> positive_direction(const netcdf::Variable& variable) {
  if (is_ecmwf_flux(variable)) return "down";
  const std::string name = attribute(variable, "standard_name");
  if (mentions(name, {"upward", "out_of_sea_water", "evaporation", "height_above", "altitude"})) return "up";
  if (mentions(name, {"downward", "into_sea_water", "precipitation", "rainfall", "runoff", "sea_floor_depth"})) {
    return "down";
  }
  const std::string positive = attribute(variable, "positive");
  return is_one_of(positive, {"up", "down"}) ? std::optional(positive) : std::nullopt;
}

std::optional<double> height_above_sea(const netcdf::Variable& variable) {
  // ECMWF's long names, such as "10 metre U wind component", also hold where variables of several heights were merged.
  const std::vector<std::string> words = split(attribute(variable, "long_name"), ' ');
  if (words.size() > 1 && words[1] == "metre") return parse_number(words[0]);
  std::vector<netcdf::Variable> coordinates = lone_coordinates(variable, CoordinateKind::height);
  const auto unnamed = variable.neighbour("height");
  if (coordinates.empty() && unnamed && unnamed->dimensions().size() < 2 &&
      kind_of(*unnamed) == CoordinateKind::height && std::ranges::count_if(variable.neighbours(), is_a_map) == 1) {
    coordinates.push_back(*unnamed);
  }
  // A file that was merged from several may give each variable the heights of all.
  std::set<double> heights;
  for (const netcdf::Variable& coordinate : coordinates) {
    const Conversion metres = find_conversion(attribute(coordinate, "units"), "m").value_or(Conversion{});
    for (const double height : all_values(coordinate)) heights.insert(height > 0 ? metres(height) : 0);
  }
  return heights.size() == 1 && *heights.begin() > 0 ? std::optional(*heights.begin()) : std::nullopt;
}

}  // namespace ocean
