#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/netcdf/file.hpp"
#include "drivers/input/cf/axes.hpp"
#include "drivers/input/cf/units.hpp"

namespace ocean {

/// A variable on a horizontal grid of its own, in one file.
struct MapVariable {
  netcdf::Variable variable;
  FileAxes axes;
  Conversion conversion;                   ///< from its unpacked values to the model's units and sign
  std::optional<netcdf::Variable> bottom;  ///< a state file's, at or below which its values count as missing
};

/// One level of one record, read in blocks as they are needed, of which a bounded number is kept.
class MapPlane {
 public:
  /// `stored_record` is an index in the file, and the level counts upward. Values are multiplied by `scale`.
  MapPlane(std::shared_ptr<const MapVariable> map, Count stored_record, std::size_t level, double scale = 1);

  /// Unpacked and converted, or NaN if missing. Indices count along the rising axes.
  double operator()(std::size_t i, std::size_t j) {
    const std::size_t block = columns_[i].block + rows_[j].block;
    if (blocks_[block].empty()) read_block(block);
    return blocks_[block][columns_[i].offset + rows_[j].offset];
  }

  [[nodiscard]] std::size_t width() const { return columns_.size(); }
  [[nodiscard]] std::size_t height() const { return rows_.size(); }
  /// Each stops at the first such point.
  [[nodiscard]] bool has_values() { return has_point(false); }
  [[nodiscard]] bool has_gaps() { return has_point(true); }

 private:
  /// What an index along one axis adds to a point's block, and to its place there.
  struct Place {
    std::uint32_t block;
    std::uint32_t offset;
  };

  void read_block(std::size_t block);
  bool has_point(bool missing);

  std::shared_ptr<const MapVariable> map_;
  Conversion conversion_;
  double z_ = 0;           ///< the level's height [m]
  const FileAxis* outer_;  ///< of the file's two horizontal dimensions; values follow each other along the inner one
  const FileAxis* inner_;
  Count outer_size_ = 16;  ///< of a block
  Count inner_size_ = 512;
  Count blocks_across_ = 0;
  std::vector<Place> columns_;
  std::vector<Place> rows_;
  std::vector<Range> ranges_;  ///< one for each of the variable's dimensions
  std::vector<std::vector<double>> blocks_;
  std::vector<std::size_t> blocks_read_;
};

}  // namespace ocean
