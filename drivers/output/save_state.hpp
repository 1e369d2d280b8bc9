#pragma once

#include <filesystem>

#include "drivers/model/model.hpp"
#include "drivers/setup/plan.hpp"

namespace ocean {

/// Collective. Writes a state file that can stand in for the plan's inputs. Slabs stream to rank 0, and the file takes
/// its name only when it is whole.
void save_state(const std::filesystem::path& path, Model& model, const Plan& plan, const Communicator& world);

}  // namespace ocean
