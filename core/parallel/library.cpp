#include "core/parallel/library.hpp"

#include <mpi.h>
#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

#include <algorithm>
#include <array>

#include "core/environment.hpp"
#include "core/parallel/session.hpp"

namespace ocean {
namespace {

#if defined(MPIX_CUDA_AWARE_SUPPORT) && OMPI_MAJOR_VERSION < 5

/// Open MPI 4 answers for its build, even where a setting has turned the support off, as conda-forge's does.
std::optional<bool> ask_library() {
  if (MPIX_Query_cuda_support() == 0) return false;
  int provided = 0;
  int index = 0;
  int count = 0;
  bool turned_on = false;
  MPI_T_cvar_handle setting = MPI_T_CVAR_HANDLE_NULL;
  MPI_T_init_thread(MPI_THREAD_FUNNELED, &provided);
  if (MPI_T_cvar_get_index("opal_cuda_support", &index) == MPI_SUCCESS &&
      MPI_T_cvar_handle_alloc(index, nullptr, &setting, &count) == MPI_SUCCESS) {
    MPI_T_cvar_read(setting, &turned_on);
    MPI_T_cvar_handle_free(&setting);
  }
  MPI_T_finalize();
  return turned_on;
}

#elif defined(MPIX_CUDA_AWARE_SUPPORT) || defined(MPIX_GPU_SUPPORT_CUDA)

std::optional<bool> ask_library() {
  return mpi_is_running() ? std::optional(MPIX_Query_cuda_support() == 1) : std::nullopt;
}

#else

std::optional<bool> ask_library() { return false; }

#endif

}  // namespace

std::string mpi_library_version() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  std::string version = text.data();
  version.resize(std::min(version.find_first_of(",\n"), version.size()));
  std::replace(version.begin(), version.end(), '\t', ' ');
  return version;
}

std::optional<bool> mpi_is_cuda_aware() {
  const bool is_cray = mpi_library_version().find("CRAY") != std::string::npos;
  return is_cray ? environment_number("MPICH_GPU_SUPPORT_ENABLED") == 1 : ask_library();
}

}  // namespace ocean
