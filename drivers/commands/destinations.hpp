#pragma once

#include "drivers/commands/command_line.hpp"
#include "drivers/output/files/destination.hpp"
