#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/fields/field.hpp"
#include "core/parallel/communicator.hpp"
#include "grids/grid.hpp"
#include "grids/halo/routes.hpp"
#include "grids/partition.hpp"

namespace ocean {

/// Fills the halos of a fixed list of fields, across tile edges, the periodic seam and the fold. Halo nodes that lie
/// behind a wall, on a closing wall face or in a dropped tile are left as they are. Every call is collective, also on
/// a rank without tiles, and any number of exchanges may be under way at once.
///
/// No call makes the device wait for the host: `start` queues one kernel, and `finish` one more if there are messages.
/// Messages are posted and moved along, those of every exchange, while the host waits in any `finish`. So to hide an
/// exchange, queue the kernels that can run beside it before calling its `finish`; nothing else is needed.
template <class Real>
class HaloExchange {
 public:
  HaloExchange(const Grid& grid, const Partition& partition, const Communicator& world,
               std::vector<ExchangedField> fields);
  ~HaloExchange();

  /// `fields[t * n + f]` is field f of n on local tile t. Their memory may differ from call to call, their layouts
  /// not; the first call with each new set of addresses waits for the device. Until `finish` returns, kernels may
  /// read the interiors, and must leave the halos alone. The eastern half of the fold's row counts as halo.
  void start(std::span<const Field<Real>* const> fields);
  /// Does nothing if no exchange was started.
  void finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// What one exchange has cost this rank. All but `calls` are for one call, and times are means on the device.
struct HaloCost {
  Count calls = 0;
  Count messages = 0;          ///< sent
  Count bytes_sent = 0;        ///< to other ranks
  Count bytes_copied = 0;      ///< within this rank
  double packing_seconds = 0;  ///< packing, unpacking and copying between this rank's tiles
  double overlap_seconds = 0;  ///< the work queued between `start` and `finish`, which messages can hide behind
  double waiting_seconds = 0;  ///< idle after that, for want of a message
};

/// The costs since the last call, of each living exchange in order of creation. Not collective; waits for the device.
std::vector<HaloCost> take_halo_costs();

}  // namespace ocean
