#pragma once

#include <string>

#include "core/parallel/communicator.hpp"

namespace ocean {

/// For the front program. If the engine could not run here, prints why and returns false. Before a run it looks only at
/// what would keep the engine from explaining itself, since starting CUDA twice is slow.
bool may_start_engine(bool for_doctor, bool json);

/// For the engine: `ocean-sim doctor`, with its timed trial. Collective. Returns whether the build fits.
bool examine(const Communicator& world, bool json);

/// For the engine: the diagnosis behind a DeviceError.
std::string explain_failed_start(const std::string& error, int mpi_ranks);

}  // namespace ocean
