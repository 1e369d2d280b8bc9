#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/field.hpp"
#include "core/parallel/communicator.hpp"
#include "grids/grid.hpp"
#include "grids/partition.hpp"

namespace ocean {

struct ExchangedField {
  Location at;
  bool is_vector = false;  ///< changes sign across the tripolar fold
  int levels = 1;
  int width = 0;  ///< of the halo to fill, corners included; it may reach past many tiles and wrap more than once
};

/// Fills the halos of a fixed list of fields, across tile edges, the periodic seam and the fold. Halo nodes that lie
/// behind a wall, on a closing wall face or in a dropped tile are left as they are.
template <class Real>
class HaloExchange {
 public:
  HaloExchange(const Grid& grid, const Partition& partition, const Communicator& world,
               std::vector<ExchangedField> fields);
  ~HaloExchange();

  /// `fields[t * n + f]` is field f of n on local tile t. Their memory may differ from call to call, their layouts
  /// not. Until `finish` returns, kernels may read the interiors, and must leave the halos alone.
  void start(std::span<const Field<Real>* const> fields);
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ocean
