#pragma once

#include "drivers/commands/command_line.hpp"

namespace ocean {

/// Throws InputError unless --save and --report can be written without losing a file, so that no run is wasted.
void check_destinations(const Request& request);

}  // namespace ocean
