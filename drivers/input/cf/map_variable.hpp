#pragma once

#include <map>
#include <utility>
#include <vector>

#include "core/netcdf/file.hpp"
#include "drivers/input/cf/axes.hpp"
#include "drivers/input/cf/units.hpp"
#include "grids/grid.hpp"

namespace ocean {

/// A variable on a longitude-latitude grid of its own.
struct MapVariable {
  netcdf::Variable variable;
  FileAxes axes;
  Conversion conversion;  ///< from its unpacked values to the model's units and sign

  /// Throws InputError unless it reaches to within one of its own cells of the grid's sides. Maps that end within 20
  /// degrees of a pole count as reaching it.
  void require_cover(const Grid& grid) const;
};

/// One level of one record, read in blocks as they are needed, of which a bounded number is kept.
class MapPlane {
 public:
  /// The record and the level count along the rising axes.
  MapPlane(const MapVariable& map, std::size_t record, std::size_t level);

  /// Unpacked and converted, or NaN if missing. Indices count along the rising axes.
  double operator()(std::size_t i, std::size_t j) {
    const Count x = map_->axes.longitude.stored[i];
    const Count y = map_->axes.latitude.stored[j];
    if (last_ == nullptr || !last_->x.contains(x) || !last_->y.contains(y)) last_ = &block_around(x, y);
    return last_->values[static_cast<std::size_t>((x - last_->x.begin) * last_->x_stride +
                                                  (y - last_->y.begin) * last_->y_stride)];
  }

 private:
  struct Block {
    Range x;
    Range y;
    Count x_stride = 1;
    Count y_stride = 1;
    std::vector<double> values;
  };

  const Block& block_around(Count x, Count y);

  const MapVariable* map_;
  std::vector<Range> ranges_;
  std::map<std::pair<Count, Count>, Block> blocks_;
  const Block* last_ = nullptr;
};

}  // namespace ocean
