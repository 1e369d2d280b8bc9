#pragma once

#include <cstddef>
#include <string>

namespace ocean {

std::string host_name();

/// The processor's model, or its architecture where Linux names no model.
std::string processor_name();

/// Memory that can be had without swapping, within the limits of this process's control groups [bytes].
std::size_t available_host_bytes();

}  // namespace ocean
