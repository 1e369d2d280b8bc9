#pragma once

#include <optional>

#include "drivers/setup/sources.hpp"

namespace ocean {

/// Collective. The height of the sea floor [m], with its coasts as the settings want them; null if it is flat.
SharedSource resolve_bottom(const Settings& settings, const std::optional<Resumed>& resumed, const Grid& grid,
                            Sources& sources, const Communicator& world);

}  // namespace ocean
