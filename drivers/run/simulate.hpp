#pragma once

#include "drivers/commands/command_line.hpp"

namespace ocean {

/// Collective. The commands `run` and `bench`.
ExitStatus simulate(const Request& request, const Communicator& world);

}  // namespace ocean
