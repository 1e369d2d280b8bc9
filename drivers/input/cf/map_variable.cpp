#include "drivers/input/cf/map_variable.hpp"

#include <fmt/core.h>

#include "core/error.hpp"

namespace ocean {
namespace {

constexpr Count block_width = 256;
constexpr Count block_height = 64;
constexpr std::size_t most_blocks = 1024;  // 128 MiB
constexpr double polar_latitude = 70;

Range block_range(Count index, Count block_size, Count size) {
  const Count begin = index - index % block_size;
  return {begin, std::min(begin + block_size, size)};
}

}  // namespace

void MapVariable::require_cover(const Grid& grid) const {
  const auto reaches = [](const FileAxis& axis, double low, double high) {
    const double cell = (axis.edges.back() - axis.edges.front()) / static_cast<double>(axis.size());
    return axis.edges.front() - cell <= low && high <= axis.edges.back() + cell;
  };
  const double span = grid.tripolar ? 360 : grid.east - grid.west;
  const double north = grid.tripolar ? 90 : grid.north;
  const double middle = axes.longitude.nearest_turn(grid.west + span / 2);
  const auto nonpolar = [](double latitude) { return std::clamp(latitude, -polar_latitude, polar_latitude); };
  if ((axes.longitude.goes_round || reaches(axes.longitude, middle - span / 2, middle + span / 2)) &&
      reaches(axes.latitude, nonpolar(grid.south), nonpolar(north))) {
    return;
  }
  throw InputError(fmt::format(
      "{} covers {:g} to {:g} degrees east and {:g} to {:g} north, but the grid needs {:g} to {:g} and {:g} to {:g}.",
      variable.where(), axes.longitude.edges.front(), axes.longitude.edges.back(), axes.latitude.edges.front(),
      axes.latitude.edges.back(), grid.west, grid.west + span, grid.south, north));
}

MapPlane::MapPlane(const MapVariable& map, std::size_t record, std::size_t level)
    : map_(&map), ranges_(map.variable.dimensions().size(), Range{0, 1}) {
  const auto select = [&](const FileAxis& axis, std::size_t index) {
    ranges_[axis.dimension] = {axis.stored[index], axis.stored[index] + 1};
  };
  if (map.axes.time) select(*map.axes.time, record);
  if (map.axes.height) select(*map.axes.height, level);
}

const MapPlane::Block& MapPlane::block_around(Count x, Count y) {
  const std::pair key{x / block_width, y / block_height};
  if (const auto found = blocks_.find(key); found != blocks_.end()) return found->second;
  if (blocks_.size() == most_blocks) blocks_.clear();

  const FileAxis& longitude = map_->axes.longitude;
  const FileAxis& latitude = map_->axes.latitude;
  Block block{block_range(x, block_width, static_cast<Count>(longitude.size())),
              block_range(y, block_height, static_cast<Count>(latitude.size()))};
  if (latitude.dimension < longitude.dimension) {
    block.y_stride = block.x.size();
  } else {
    block.x_stride = block.y.size();
  }
  ranges_[longitude.dimension] = block.x;
  ranges_[latitude.dimension] = block.y;
  block.values.resize(static_cast<std::size_t>(block.x.size() * block.y.size()));
  map_->variable.read_unpacked(ranges_, block.values);
  for (double& value : block.values) value = map_->conversion(value);
  return blocks_[key] = std::move(block);
}

}  // namespace ocean
