#pragma once

#include "core/parallel/communicator.hpp"
#include "drivers/doctor/diagnosis.hpp"

namespace ocean {

/// Collective. Times a copy and a halo exchange on the running `Runtime`.
Trial run_trial(const Communicator& world);

}  // namespace ocean
