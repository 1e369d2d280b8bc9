#pragma once

#include "drivers/run/run.hpp"

namespace ocean {

/// Collective. Prints the configuration, the tiles and the devices.
void print_summary(const Run& run, Purpose purpose);

}  // namespace ocean
