#pragma once

#include <vector>

#include "drivers/model/tile_fields.hpp"
#include "grids/halo/halo_exchange.hpp"
#include "kernels/diagnostics/measurement.hpp"

namespace ocean {

/// This rank's tiles, and what they were made from.
template <class Real>
struct Ocean {
  /// Collective. Throws InputError before any large allocation if the tiles do not fit.
  Ocean(ModelConfig model_config, const Communicator& ranks);
  Ocean(const Ocean&) = delete;
  Ocean& operator=(const Ocean&) = delete;

  /// An exchange of fields with these shapes, between all tiles.
  [[nodiscard]] HaloExchange<Real> exchange(std::vector<ExchangedField> shapes) const {
    return {config.grid, partition, world, std::move(shapes)};
  }
  void start(HaloExchange<Real>& halos, const std::vector<std::string>& names) const;

  /// On a box of global indices.
  [[nodiscard]] Measurement measurement(std::size_t tile, const Box& box, Location at, bool has_levels,
                                        const Accumulation& into) const;
  /// On all of a tile's columns.
  [[nodiscard]] Measurement on_columns(std::size_t tile, const Accumulation& into) const {
    return measurement(tile, {partition.local[tile].cells.x, partition.local[tile].cells.y}, ccc, false, into);
  }

  /// Says of each tile that nothing will read these fields of work again.
  void release(const std::vector<std::string>& names);

  ModelConfig config;
  Communicator world;
  Registry registry;
  HaloPlan halo_plan;
  Partition dealt_tiles;
  Partition partition;                  ///< the same, after joining
  std::vector<TileFields<Real>> tiles;  ///< in the order of `partition.local`

 private:
  /// Sets the partition and the halo plan. Throws InputError, on all ranks, if some rank's tiles do not fit.
  void choose_tiles(TileCounts counts);
};

}  // namespace ocean
