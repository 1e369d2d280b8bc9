#pragma once

#include <array>

#include "core/fields/field.hpp"
#include "grids/partition.hpp"
#include "grids/tile/geometry.hpp"

namespace ocean {

struct HaloWidths {
  int volume = 0;   ///< of the 3-D fields
  int surface = 0;  ///< of the 2-D fields; at least twice that, and 3 more
};

/// One tile's metrics and masks, on the device.
template <class Real>
class TileGrid {
 public:
  TileGrid(const Grid& grid, const Tile& tile, const Source* bottom_height, HaloWidths halo, bool levels_move,
           const Rotation& rotation);

  [[nodiscard]] const Geometry<Real>& geometry() const { return geometry_; }
  [[nodiscard]] const Tile& tile() const { return tile_; }
  [[nodiscard]] const Layout& volume_layout() const { return volume_; }
  [[nodiscard]] const Layout& surface_layout() const { return surface_; }
  [[nodiscard]] Field<Real> volume_field(const std::string& label, Location at) const {
    return {label, volume_, at, 3};
  }
  [[nodiscard]] Field<Real> surface_field(const std::string& label, Location at) const {
    return {label, surface_, at, 2};
  }

  /// z-star: stretches the levels to this surface height [m], which must stay as it is until the next call.
  /// The caller keeps `area_sigma_rate` up to date.
  void follow_surface(const Field<Real>& eta, const Field<Real>& area_sigma_rate);

  /// What the tables take for each column [bytes].
  static std::size_t bytes_per_column(const Grid& grid, bool has_bathymetry, bool levels_move);

 private:
  void tabulate_levels(const Grid& grid);
  void tabulate_metrics(const Grid& grid, bool by_row, const Rotation& rotation);
  void tabulate_land(const Grid& grid, const Source* bottom_height);

  Tile tile_;
  Layout volume_;
  Layout surface_;
  DeviceArray<typename Levels<Real>::Entry> levels_;
  DeviceArray<Real> row_metrics_;
  Field<Real> column_metrics_;
  Field<int> first_levels_;
  Field<int> mask_bits_;
  std::array<Field<Real>, 3> depth_;
  Geometry<Real> geometry_;
};

}  // namespace ocean
