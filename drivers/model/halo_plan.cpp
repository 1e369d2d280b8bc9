#include "drivers/model/halo_plan.hpp"

#include "kernels/dynamics/barotropic/barotropic.hpp"

#include "kernels/options/substeps.hpp"

namespace ocean {

HaloPlan plan_halos(const ModelConfig& config, int stencil_halo, std::span<const Tile> tiles) {
  HaloPlan plan;
  plan.volume = stencil_halo;
  plan.sums = plan.volume + corrector_margin;

  // A halo much wider than the tile costs more work than the exchanges that it saves.
  constexpr int most_launches = 6;
  Count narrowest = std::min(config.grid.nx / config.tiles.x, config.grid.ny / config.tiles.y);
  const auto width = [](const Tile& tile) { return std::min(tile.cells.x.size(), tile.cells.y.size()); };
  if (!tiles.empty()) narrowest = std::max(narrowest, width(std::ranges::min(tiles, {}, width)));
  const auto substeps = static_cast<int>(substep_weights(config.substeps).average.size());
  plan.launches = (substeps + substeps_per_launch - 1) / substeps_per_launch;
  plan.launches_per_exchange =
      static_cast<int>(std::clamp<Count>(narrowest / substeps_per_launch, 1, std::min(plan.launches, most_launches)));
  plan.substeps = plan.sums + plan.launches_per_exchange * substeps_per_launch;
  return plan;
}

}  // namespace ocean
