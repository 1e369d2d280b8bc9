#pragma once

#include <vector>

#include "drivers/model/tile_state.hpp"
#include "grids/halo/halo_exchange.hpp"

namespace ocean {

/// This rank's tiles, and what they were made from.
template <class Real>
struct Ocean {
  /// Collective. Throws InputError before any large allocation if the tiles do not fit.
  Ocean(ModelConfig model_config, const Communicator& ranks);

  /// An exchange of these fields, between all tiles.
  [[nodiscard]] HaloExchange<Real> exchange(std::vector<ExchangedField> fields) const {
    return {config.grid, partition, world, std::move(fields)};
  }

  /// Starts an exchange of the fields that `fields_of(tile)` lists.
  template <class FieldsOf>
  void start(HaloExchange<Real>& halos, const FieldsOf& fields_of) const {
    std::vector<const Field<Real>*> fields;
    for (const TileState<Real>& tile : tiles) {
      for (const Field<Real>* field : fields_of(tile)) fields.push_back(field);
    }
    halos.start(fields);
  }

  ModelConfig config;
  Communicator world;
  Partition partition;
  HaloPlan halo_plan;
  std::vector<TileState<Real>> tiles;  ///< in the order of `partition.local`
};

}  // namespace ocean
