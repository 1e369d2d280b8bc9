#pragma once

#include <cstddef>
#include <string>

namespace ocean {

std::string host_name();

/// The processor's model, or its architecture where Linux names no model.
std::string processor_name();

/// A bit for each core that this thread may run on.
std::string allowed_cores();

/// The cores' worth of time that this process's control groups allow, as a container's limit does.
int processor_quota();

/// Memory that can be had without swapping, within the limits of this process's control groups [bytes].
std::size_t available_host_bytes();

}  // namespace ocean
