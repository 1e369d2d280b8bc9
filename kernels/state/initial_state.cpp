#include "kernels/state/initial_state.hpp"

#include <vector>

#include "core/loops/scalar_loops.hpp"
#include "core/scramble.hpp"
#include "grids/angles.hpp"

namespace ocean {
namespace {

enum class Pattern { none, zonal_eddies, meridional_eddies, front };

/// constant + slope z + (amplitude + amplitude_slope z) pattern exp(decay z) + noise r, with r uniform in [0, 1).
struct Recipe {
  double constant = 0;
  double slope = 0;  ///< [m-1], as are the other two
  Pattern pattern = Pattern::none;
  double amplitude = 0;
  double amplitude_slope = 0;
  double decay = 0;
  double noise = 0;
};

Recipe recipe_for(InitialState state, const std::string& name) {
  const bool is_velocity = name == "u" || name == "v";
  if (state == InitialState::rest) return {};
  if (state == InitialState::simple) return is_velocity ? Recipe{.constant = -0.1, .noise = 0.2} : Recipe{};
  if (is_velocity) {
    return {
        .pattern = name == "u" ? Pattern::zonal_eddies : Pattern::meridional_eddies, .amplitude = 0.1, .decay = 1e-3};
  }
  if (name == "e") return {.constant = 1e-6};
  const bool earth_like = state == InitialState::earth_like;
  if (name == "T" && earth_like)
    return {.constant = 2, .pattern = Pattern::front, .amplitude = 26, .decay = 1e-3, .noise = 0.01};
  if (name == "T") return {.pattern = Pattern::front, .amplitude = 30, .amplitude_slope = 1e-3, .noise = 1};
  if (name == "S")
    return earth_like ? Recipe{.constant = 35, .slope = -2e-4, .noise = 0.01} : Recipe{.slope = -5e-3, .noise = 1};
  return {};
}

OCEAN_INLINE double pattern_at(Pattern pattern, Position at) {
  const double lon = radians(at.longitude);
  const double lat = radians(at.latitude);
  if (pattern == Pattern::zonal_eddies) return std::cos(lat) * std::sin(3 * lon) * std::cos(4 * lat);
  if (pattern == Pattern::meridional_eddies) return std::cos(lat) * std::cos(3 * lon) * std::sin(4 * lat);
  return pattern == Pattern::front ? (1 - std::tanh((std::abs(at.latitude) - 40) / 5)) / 2 : 0;
}

/// A recipe on one level.
struct Layer {
  double background;
  double amplitude;
};

template <class Real>
struct Initialize {
  int nz;
  Recipe recipe;
  const Layer* layers;
  /// Of each column; or unless `by_column`, one row's and then one column's.
  const Position* positions;
  bool by_column;
  Box cells;
  Box nodes;
  std::uint64_t stream;
  View3D<Real> values;

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    const Position at = by_column ? positions[p.j * cells.x.size() + p.i]
                                  : Position{positions[p.i].longitude, positions[cells.x.size() + p.j].latitude};
    const double pattern = pattern_at(recipe.pattern, at);
    for (int k = 0; k < nz; ++k) {
      const auto place = static_cast<std::uint64_t>(nodes.offset(cells.x.begin + p.i, cells.y.begin + p.j, k));
      const double random = uniform_noise(stream + place);
      values.set(p.on_level(k), Real(layers[k].background + layers[k].amplitude * pattern + recipe.noise * random));
    }
  }
};

std::vector<Position> positions_of(const Grid& grid, const Box& cells, Location at) {
  std::vector<Position> positions;
  for (Count j = cells.y.begin; j < (grid.tripolar ? cells.y.end : cells.y.begin + 1); ++j) {
    for (Count i = cells.x.begin; i < cells.x.end; ++i) positions.push_back(grid.position(at, i, j));
  }
  for (Count j = cells.y.begin; j < cells.y.end && !grid.tripolar; ++j) positions.push_back(grid.position(at, 0, j));
  return positions;
}

}  // namespace

template <class Real>
void set_initial_state(InitialState state, std::uint64_t seed, const Grid& grid, const TileGrid<Real>& tile,
                       const std::string& name, Node node, View3D<Real> values) {
  const Recipe recipe = recipe_for(state, name);
  std::vector<Layer> profile;
  for (Count k = 0; k < grid.nz(); ++k) {
    const double z = grid.z(ccc, k);
    profile.push_back({recipe.constant + recipe.slope * z,
                       (recipe.amplitude + recipe.amplitude_slope * z) * std::exp(recipe.decay * z)});
  }
  const Box& cells = tile.tile().cells;
  const DeviceArray<Layer> layers("initial profile", profile);
  const DeviceArray<Position> positions("positions", positions_of(grid, cells, location_of(node)));
  const std::uint64_t stream = scrambled(scrambled(seed) + static_cast<unsigned char>(name.front()));
  const Geometry<Real>& g = tile.geometry();
  for_each_node<Real>("initial state", g.strides, g.cells, 0, 1,
                      Initialize<Real>{g.nz, recipe, layers.data(), positions.data(), grid.tripolar.has_value(), cells,
                                       grid.nodes(ccc), stream, values});
}

#define OCEAN_INSTANTIATE(Real)                                                                                        \
  template void set_initial_state(InitialState, std::uint64_t, const Grid&, const TileGrid<Real>&, const std::string&, \
                                  Node, View3D<Real>);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
