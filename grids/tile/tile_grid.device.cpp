#include "grids/tile/tile_grid.hpp"

#include <limits>
#include <vector>

#include "grids/sampling.hpp"
#include "grids/tile/tables.hpp"

namespace ocean {
namespace {

Layout stack_of(const Layout& surface, int planes) { return Layout::of(surface.nx, surface.ny, planes, surface.halo); }

Extent between_walls(const Grid& grid, const Box& cells) {
  constexpr Count far = std::numeric_limits<int>::max() / 2;
  const auto local = [&](Count index, Count origin) { return static_cast<int>(std::clamp(index - origin, -far, far)); };
  // A halo that reaches far across the fold meets the image of the southern wall.
  const Count north = grid.tripolar ? 2 * grid.ny - 1 : grid.ny;
  return {grid.periodic_x ? -int{far} : local(0, cells.x.begin),
          grid.periodic_x ? int{far} : local(grid.nx, cells.x.begin), local(0, cells.y.begin),
          local(north, cells.y.begin)};
}

template <class Real>
void tabulate_row(const Grid& grid, Count j, const Rotation& rotation, Real* row) {
  for (const Node node : {cc, cf}) {
    const Spacing s = grid.spacing(location_of(node), 0, j);
    row[row_metric_index(Metric::dx, node)] = Real(s.dx);
    row[row_metric_index(Metric::area, node)] = Real(s.area);
    row[row_metric_index(Metric::inverse_dx, node)] = Real(inverse_extent(s.dx));
    row[row_metric_index(Metric::inverse_area, node)] = Real(inverse_extent(s.area));
  }
  row[row_metric_index(Metric::coriolis, ff)] = Real(rotation.f(std::sin(radians(grid.position(ffc, 0, j).latitude))));
}

}  // namespace

template <class Real>
TileGrid<Real>::TileGrid(const Grid& grid, const Tile& tile, const Source* bottom_height, HaloWidths halo,
                         bool levels_move, const Rotation& rotation)
    : tile_(tile) {
  const auto nx = static_cast<int>(tile.cells.x.size());
  const auto ny = static_cast<int>(tile.cells.y.size());
  volume_ = Layout::of(nx, ny, static_cast<int>(grid.nz()), halo.volume);
  surface_ = Layout::of(nx, ny, 1, halo.surface);
  geometry_.strides = {volume_.pitch,  volume_.plane,     surface_.pitch,
                       surface_.plane, volume_.offsets(), surface_.offsets()};
  geometry_.cells = {0, nx, 0, ny};
  geometry_.domain = between_walls(grid, tile.cells);
  geometry_.nz = volume_.nz;
  geometry_.halo = halo.volume;
  tabulate_levels(grid);
  tabulate_metrics(grid, !grid.tripolar && !levels_move, rotation);
  tabulate_land(grid, bottom_height);
}

template <class Real>
void TileGrid<Real>::tabulate_levels(const Grid& grid) {
  std::vector<typename Levels<Real>::Entry> levels;
  for (Count k = 0; k <= grid.nz(); ++k) {
    const double z = grid.z(ccc, std::min(k, grid.nz() - 1));
    const double dz = grid.dz(ccc, k);
    const double dz_face = grid.dz(ccf, k);
    levels.push_back({Real(z), {Real(dz), Real(1 / dz)}, Real(grid.z(ccf, k)), {Real(dz_face), Real(1 / dz_face)}});
  }
  levels_ = {"levels", levels};
  geometry_.levels = Levels<Real>(levels_.data());
}

template <class Real>
void TileGrid<Real>::tabulate_metrics(const Grid& grid, bool by_row, const Rotation& rotation) {
  const Extent all = geometry_.cells.grown(surface_.halo);
  const Box& cells = tile_.cells;
  if (!by_row) column_metrics_ = {"metrics", stack_of(surface_, metric_count)};

  if (grid.tripolar) {
    map_tripolar_metrics(geometry_, all, TripolarMap(grid, *grid.tripolar), cells, rotation, column_metrics_.data());
  } else {
    std::vector<Real> values(static_cast<std::size_t>(all.height() + Layout::spare_rows) * row_metric_count);
    for (int n = 0; n < all.height(); ++n) {
      tabulate_row(grid, cells.y.begin + all.j_begin + n, rotation,
                   values.data() + std::ptrdiff_t{n} * row_metric_count);
    }
    const double dy = grid.spacing(ccc, 0, 0).dy;
    geometry_.row_dy = Real(dy);
    geometry_.row_inverse_dy = Real(1 / dy);
    row_metrics_ = {"row metrics", values};
    geometry_.row_metrics = row_metrics_.data() + std::ptrdiff_t{surface_.halo} * row_metric_count;
    if (!by_row) spread_row_metrics(geometry_, all, column_metrics_.data());
  }
  geometry_.metrics = column_metrics_.data();
}

template <class Real>
void TileGrid<Real>::tabulate_land(const Grid& grid, const Source* bottom_height) {
  const Extent all = geometry_.cells.grown(surface_.halo);
  const Field<int> floor("floor", surface_);
  if (bottom_height != nullptr) {
    const std::vector<double> heights = sample_with_images(*bottom_height, 0, grid, ccc, placed(all, tile_.cells));
    std::vector<int> levels(floor.storage().size());
    auto height = heights.begin();
    for (int j = all.j_begin; j < all.j_end; ++j) {
      int* row = levels.data() + surface_.origin() + surface_.index(0, j);
      for (int i = all.i_begin; i < all.i_end; ++i) row[i] = grid.floor_level(*height++);
    }
    floor.storage().upload(levels);
  }

  first_levels_ = {"first levels", stack_of(surface_, first_level_count)};
  geometry_.first_levels = first_levels_.data();
  mask_bits_ = {"mask bits", bottom_height != nullptr ? volume_ : stack_of(volume_, 1)};
  geometry_.mask_bits = mask_bits_.data();
  geometry_.mask_lag = bottom_height != nullptr ? 0 : volume_.plane;
  for (const Node node : {cc, fc, cf}) {
    depth_[node] = surface_field("depth", location_of(node));
    geometry_.depth[node] = depth_[node];
  }
  derive_mask_tables(geometry_, all, floor.data(), first_levels_.data(), mask_bits_.data(),
                     {depth_[cc].data(), depth_[fc].data(), depth_[cf].data()});
}

template <class Real>
void TileGrid<Real>::follow_surface(const Field<Real>& eta, const Field<Real>& area_sigma_rate) {
  geometry_.area_sigma_rate = area_sigma_rate;
  geometry_.surface = eta;
  update_sigma_metrics(geometry_, column_metrics_.data());
}

template <class Real>
std::size_t TileGrid<Real>::bytes_per_column(const Grid& grid, bool has_bathymetry, bool levels_move) {
  const std::size_t reals = 3 + (grid.tripolar || levels_move ? metric_count : 0);
  return reals * sizeof(Real) +
         static_cast<std::size_t>(first_level_count + 1 + (has_bathymetry ? grid.nz() : 1)) * sizeof(int);
}

template class TileGrid<double>;
template class TileGrid<float>;

}  // namespace ocean
