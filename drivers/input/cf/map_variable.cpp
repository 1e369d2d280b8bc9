#include "drivers/input/cf/map_variable.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

namespace ocean {
namespace {

constexpr Count most_kept_values = Count{1} << 24;

Count blocks_along(const FileAxis& axis, Count block_size) { return std::ranges::max(axis.stored) / block_size + 1; }

}  // namespace

MapPlane::MapPlane(std::shared_ptr<const MapVariable> map, Count stored_record, std::size_t level, double scale)
    : map_(std::move(map)),
      conversion_{scale * map_->conversion.scale, scale * map_->conversion.offset},
      outer_(&map_->axes.latitude),
      inner_(&map_->axes.longitude),
      ranges_(map_->variable.dimensions().size(), Range{0, 1}) {
  const FileAxes& axes = map_->axes;
  if (inner_->dimension < outer_->dimension) std::swap(inner_, outer_);
  if (axes.time && axes.time->dimension) ranges_[*axes.time->dimension] = {stored_record, stored_record + 1};
  if (axes.height) {
    ranges_[axes.height->dimension] = {axes.height->stored[level], axes.height->stored[level] + 1};
    z_ = axes.height->points[level];
  }

  // A compressed chunk that lies in this plane is inflated whole, so it is read whole.
  if (const std::vector<Count> chunk = map_->variable.deflated_chunk(); !chunk.empty()) {
    const Count in_plane = chunk[outer_->dimension] * chunk[inner_->dimension];
    if (in_plane == std::reduce(chunk.begin(), chunk.end(), Count{1}, std::multiplies{}) &&
        in_plane >= outer_size_ * inner_size_ && in_plane <= most_kept_values / 4) {
      outer_size_ = chunk[outer_->dimension];
      inner_size_ = chunk[inner_->dimension];
    }
  }
  inner_size_ = std::min(inner_size_, map_->variable.dimensions()[inner_->dimension].size);
  blocks_across_ = blocks_along(*inner_, inner_size_);
  blocks_.resize(blocks_along(*outer_, outer_size_) * blocks_across_);
  for (auto [axis, places] : {std::pair{&axes.longitude, &columns_}, {&axes.latitude, &rows_}}) {
    for (const Count index : axis->stored) {
      const Count block = axis == inner_ ? index / inner_size_ : index / outer_size_ * blocks_across_;
      const Count offset = axis == inner_ ? index % inner_size_ : index % outer_size_ * inner_size_;
      places->push_back({static_cast<std::uint32_t>(block), static_cast<std::uint32_t>(offset)});
    }
  }
}

void MapPlane::read_block(std::size_t block) {
  if (std::ssize(blocks_read_) * outer_size_ * inner_size_ >= most_kept_values) {
    for (const std::size_t old : blocks_read_) blocks_[old] = std::vector<double>();
    blocks_read_.clear();
  }
  const std::vector<netcdf::Dimension> dimensions = map_->variable.dimensions();
  const auto select = [&](const FileAxis& axis, Count number, Count size) {
    return ranges_[axis.dimension] = {number * size, std::min((number + 1) * size, dimensions[axis.dimension].size)};
  };
  const Range outer = select(*outer_, static_cast<Count>(block) / blocks_across_, outer_size_);
  const Range inner = select(*inner_, static_cast<Count>(block) % blocks_across_, inner_size_);
  std::vector<double> values(outer.size() * inner.size());
  map_->variable.read_unpacked(ranges_, values);
  std::ranges::transform(values, values.begin(), conversion_);
  if (map_->bottom) {
    std::vector<double> bottom(values.size());
    map_->bottom->read_unpacked({outer, inner}, bottom);
    for (std::size_t n = 0; n < values.size(); ++n) values[n] = bottom[n] < z_ ? values[n] : std::nan("");
  }

  // The last block of a row is narrower than the rest, but its rows are kept as far apart as theirs.
  values.resize(outer.size() * inner_size_);
  for (Count row = outer.size() - 1; row > 0 && inner.size() < inner_size_; --row) {
    const auto first = values.begin() + row * inner.size();
    std::copy_backward(first, first + inner.size(), values.begin() + row * inner_size_ + inner.size());
  }
  blocks_[block] = std::move(values);
  blocks_read_.push_back(block);
}

bool MapPlane::has_point(bool missing) {
  for (std::size_t j = 0; j < height(); ++j) {
    for (std::size_t i = 0; i < width(); ++i) {
      if (std::isnan((*this)(i, j)) == missing) return true;
    }
  }
  return false;
}

}  // namespace ocean
