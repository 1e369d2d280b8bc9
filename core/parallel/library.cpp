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

#if defined(OPEN_MPI) && OMPI_MAJOR_VERSION < 5
#define OCEAN_OPEN_MPI_4

/// The number of one of the library's settings, if it was built with the part that has it.
std::optional<int> find_control_variable(const char* name) {
  int provided = 0;
  int index = 0;
  MPI_T_init_thread(MPI_THREAD_FUNNELED, &provided);  // and never finalised, which would unload what MPI_Init needs
  return MPI_T_cvar_get_index(name, &index) == MPI_SUCCESS ? std::optional(index) : std::nullopt;
}

/// The query answers for the build, even where a setting has turned the support off, as conda-forge's does.
std::optional<bool> ask_library() {
  const auto index = MPIX_Query_cuda_support() == 1 ? find_control_variable("opal_cuda_support") : std::nullopt;
  if (!index) return false;
  int count = 0;
  bool turned_on = false;
  MPI_T_cvar_handle setting = MPI_T_CVAR_HANDLE_NULL;
  MPI_T_cvar_handle_alloc(*index, nullptr, &setting, &count);
  MPI_T_cvar_read(setting, &turned_on);
  MPI_T_cvar_handle_free(&setting);
  return turned_on;
}

#elif defined(MPIX_GPU_SUPPORT_CUDA)

/// MPICH has MPIX_Query_cuda_support too, but in release 3.4 that always aborts.
std::optional<bool> ask_library() {
  if (!mpi_is_running()) return std::nullopt;
  int supported = 0;
  MPIX_GPU_query_support(MPIX_GPU_SUPPORT_CUDA, &supported);
  return supported != 0;
}

#elif defined(MPIX_CUDA_AWARE_SUPPORT)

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

bool mpi_would_abort([[maybe_unused]] const Launcher& launcher) {
#ifdef OCEAN_OPEN_MPI_4
  return launcher.name == "srun" && !environment("PMIX_RANK") && !find_control_variable("pmix_s1_priority") &&
         !find_control_variable("pmix_s2_priority") && !find_control_variable("pmix_cray_priority");
#else
  return false;
#endif
}

}  // namespace ocean
