#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drivers/output/streams/stream_config.hpp"
#include "drivers/settings/settings.hpp"

namespace ocean {

/// From the keys `every` and `every_steps` of a table. Empty for "never" and "auto".
std::optional<Schedule> read_schedule(const Settings& settings, const std::string& table);

/// The tables under [streams], or if there are none, a daily "surface" and "series". Throws InputError.
std::vector<StreamConfig> read_streams(const Settings& settings, const Model& model);

}  // namespace ocean
