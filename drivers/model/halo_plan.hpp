#pragma once

#include "drivers/model/model_config.hpp"
#include "grids/tile/tile_grid.hpp"

namespace ocean {

/// How wide the halos are, and how often the substeps renew theirs. It follows from the schemes and the partition.
struct HaloPlan {
  int volume = 0;                 ///< of the 3-D fields
  int sums = 0;                   ///< in which the substeps' results are needed
  int launches = 0;               ///< that the substeps of one stage take
  int launches_per_exchange = 0;  ///< of substeps
  int substeps = 0;               ///< that the substeps start with

  /// The masks are derived from neighbours, so 2-D fields have one more column than is used.
  [[nodiscard]] HaloWidths widths() const { return {volume, std::max(substeps, 2 * volume + 2) + 1}; }
};

/// Without `tiles`, for those of the config's counts.
HaloPlan plan_halos(const ModelConfig& config, int stencil_halo, std::span<const Tile> tiles = {});

}  // namespace ocean
