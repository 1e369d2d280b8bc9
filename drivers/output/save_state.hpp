#pragma once

#include <filesystem>

#include "drivers/model/model.hpp"
#include "drivers/setup/plan.hpp"

namespace ocean {

/// Collective. Writes a state file that can stand in for the plan's inputs, but is none of them. The file takes its
/// name only when it is whole.
void save_state(const std::filesystem::path& path, Model& model, const Plan& plan, const Communicator& world,
                bool may_replace = true);

}  // namespace ocean
