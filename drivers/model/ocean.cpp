#include "drivers/model/ocean.hpp"

#include <fmt/format.h>

#include <limits>

#include "core/device/runtime.hpp"
#include "core/error.hpp"
#include "drivers/model/model.hpp"

namespace ocean {
namespace {

std::string size_of(const Box& cells) {
  return fmt::format("{}x{}x{}", cells.x.size(), cells.y.size(), cells.z.size());
}

void check_indices_fit(const Tile& tile, const HaloPlan& halos) {
  const Box& cells = tile.cells;
  // The metrics are a stack of 2-D fields.
  const Count values =
      std::max(Layout::values_needed(cells.x.size(), cells.y.size(), cells.z.size() + 1, halos.widths().volume),
               Layout::values_needed(cells.x.size(), cells.y.size(), 2 * Count{metric_count}, halos.widths().surface));
  if (values > std::numeric_limits<int>::max()) {
    throw InputError(fmt::format(
        "a tile of {} cells needs indices up to {}, but they end at {}. Cut the grid into more tiles with --partition.",
        size_of(cells), values, std::numeric_limits<int>::max()));
  }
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
    : config(std::move(model_config)),
      world(ranks),
      registry(registry_of(config)),
      halo_plan(plan_halos(config, registry.stencil_halo())),
      partition(make_partition(config.grid, config.tiles, config.bottom_height.get(), world)) {
  world.agree([&] {
    double needed = 0;
    for (const Tile& tile : partition.local)
      needed += TileFields<Real>::bytes_needed(config, registry, tile.cells, halo_plan);
    check_memory_fits(config, needed);
    for (const Tile& tile : partition.local) check_indices_fit(tile, halo_plan);
  });
  world.agree([&] {
    tiles.reserve(partition.local.size());
    for (const Tile& tile : partition.local) tiles.emplace_back(config, registry, tile, halo_plan);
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
