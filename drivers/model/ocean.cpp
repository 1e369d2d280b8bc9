#include "drivers/model/ocean.hpp"

#include <fmt/format.h>

#include <limits>

#include "core/device/runtime.hpp"
#include "core/error.hpp"
#include "drivers/model/model.hpp"
#include "grids/partition/joining.hpp"

namespace ocean {
namespace {

std::string size_of(const Box& cells) {
  return fmt::format("{}x{}x{}", cells.x.size(), cells.y.size(), cells.z.size());
}

Count indices_needed(const Box& cells, const HaloPlan& halos) {
  // The metrics are a stack of 2-D fields.
  return std::max(
      Layout::values_needed(cells.x.size(), cells.y.size(), cells.z.size() + 1, halos.widths().volume),
      Layout::values_needed(cells.x.size(), cells.y.size(), 2 * Count{metric_count}, halos.widths().surface));
}

constexpr Count most_indices = std::numeric_limits<int>::max();

void check_indices_fit(const Tile& tile, const HaloPlan& halos) {
  const Count needed = indices_needed(tile.cells, halos);
  if (needed <= most_indices) return;
  throw InputError(fmt::format(
      "a tile of {} cells needs indices up to {}, but they end at {}. Cut the grid into more tiles with --partition.",
      size_of(tile.cells), needed, most_indices));
}

void check_memory_fits(const ModelConfig& config, double needed) {
  const auto available = static_cast<double>(available_device_bytes());
  if (needed > available) {
    throw InputError(fmt::format(
        "a grid of {} cells needs {:.1f} GB on one rank, but {:.1f} GB is free there. Use a smaller grid, more {} or "
        "--precision f32.",
        size_of(config.grid.nodes(ccc)), needed / 1e9, available / 1e9, runtime_info().gpu >= 0 ? "GPUs" : "nodes"));
  }
}

}  // namespace

void refuse_vast_grid(const ModelConfig& config, const Communicator& world) {
  constexpr double least_wet_share = 0.1;
  const auto bytes_needed =
      config.precision == Precision::f64 ? TileFields<double>::bytes_needed : TileFields<float>::bytes_needed;
  const Registry registry = registry_of(config);
  const double needed =
      bytes_needed(config, registry, config.grid.nodes(ccc), plan_halos(config, registry.stencil_halo())) /
      world.size();
  world.agree([&] {
    if (least_wet_share * needed > static_cast<double>(available_device_bytes())) check_memory_fits(config, needed);
  });
}

template <class Real>
Ocean<Real>::Ocean(ModelConfig model_config, const Communicator& ranks)
    : config(std::move(model_config)), world(ranks), registry(registry_of(config)) {
  try {
    choose_tiles(config.tiles);
  } catch (const InputError&) {
    // Even shares of the water can be very uneven shares of memory, where the sea is shallow.
    if (!dealt_tiles.recut) throw;
    choose_tiles({config.tiles.x, config.tiles.y});
  }
  world.agree([&] {
    tiles.reserve(partition.local.size());
    for (const Tile& tile : partition.local) tiles.emplace_back(config, registry, tile, halo_plan);
  });
}

template <class Real>
void Ocean<Real>::choose_tiles(TileCounts counts) {
  partition = dealt_tiles = make_partition(config.grid, counts, config.bottom_height.get(), world);
  const auto bytes_needed = [&] {
    halo_plan = plan_halos(config, registry.stencil_halo(), partition.tiles);
    double bytes = 0;
    for (const Tile& tile : partition.local)
      bytes += TileFields<Real>::bytes_needed(config, registry, tile.cells, halo_plan);
    return bytes;
  };
  if (config.joins_tiles) {
    const Tile whole{config.grid.nodes(ccc)};
    const HaloPlan widest = plan_halos(config, registry.stencil_halo(), {&whole, 1});
    partition = joined(dealt_tiles, widest.volume,
                       [&](const Box& cells) { return indices_needed(cells, widest) <= most_indices; });
    // Joined tiles may take in some land, for which there must be room.
    double excess = bytes_needed() - static_cast<double>(available_device_bytes());
    world.max({&excess, 1});
    if (excess > 0) partition = dealt_tiles;
  }
  world.agree([&] {
    check_memory_fits(config, bytes_needed());
    for (const Tile& tile : partition.local) check_indices_fit(tile, halo_plan);
  });
}

template <class Real>
void Ocean<Real>::start(HaloExchange<Real>& halos, const std::vector<std::string>& names) const {
  std::vector<Field<Real>> fields;
  for (const TileFields<Real>& tile : tiles) {
    for (const std::string& name : names) fields.push_back(tile[name]);
  }
  std::vector<const Field<Real>*> addresses;
  addresses.reserve(fields.size());
  for (const Field<Real>& field : fields) addresses.push_back(&field);
  halos.start(addresses);
}

template <class Real>
Measurement Ocean<Real>::measurement(std::size_t tile, const Box& box, Location at, bool has_levels,
                                     const Accumulation& into) const {
  const Tile& place = partition.local[tile];
  const Count fold_row = config.grid.tripolar ? config.grid.ny - 1 - place.cells.y.begin : -1;
  return {relative_to(place, box), node_of(at), has_levels, fold_row, into};
}

template <class Real>
void Ocean<Real>::release(const std::vector<std::string>& names) {
  for (TileFields<Real>& tile : tiles) {
    for (const std::string& name : names) tile.release(name);
  }
}

template struct Ocean<double>;
template struct Ocean<float>;

}  // namespace ocean
