#pragma once

#include <optional>
#include <string>

#include "core/parallel/launcher.hpp"

namespace ocean {

/// The library's name and version, such as "Open MPI v4.1.4". MPI need not be running.
std::string mpi_library_version();

/// Whether messages may lie in GPU memory. Empty if the library can tell only while it is running, and it is not.
std::optional<bool> mpi_is_cuda_aware();

/// Whether starting MPI is bound to end in an abort, as Open MPI 4 does under an srun that offers nothing it speaks.
bool mpi_would_abort(const Launcher& launcher);

}  // namespace ocean
