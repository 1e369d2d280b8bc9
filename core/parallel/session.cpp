#include "core/parallel/session.hpp"

#include <fmt/core.h>
#include <mpi.h>
#if __has_include(<mpi-ext.h>) && defined(OPEN_MPI)
#include <mpi-ext.h>
#endif

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <thread>

#include "core/environment.hpp"
#include "core/parallel/launcher.hpp"

namespace ocean {
namespace {

bool all_arrive(const Communicator& ranks, std::chrono::duration<double> patience) {
  MPI_Request barrier = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_Comm_f2c(ranks.handle()), &barrier);
  const auto deadline = std::chrono::steady_clock::now() + patience;
  int done = 0;
  while (done == 0 && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    MPI_Test(&barrier, &done, MPI_STATUS_IGNORE);
  }
  return done != 0;
}

}  // namespace

MpiSession::MpiSession() {
  const auto launcher = find_launcher();
  if (launcher && launcher->size != 1 && !mpi_is_running()) {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    started_here_ = true;
    world_ = Communicator();
  }
  if (world_.size() == 1) return;
  MPI_Comm copy = MPI_COMM_NULL;
  MPI_Comm_dup(MPI_COMM_WORLD, &copy);
  failures_ = Communicator::from_handle(MPI_Comm_c2f(copy));
}

MpiSession::~MpiSession() {
  if (started_here_) MPI_Finalize();
}

int MpiSession::fail(const std::string& message, int status) const {
  // Higher ranks wait longer, so that when many fail, few get to print before the abort reaches them.
  const std::chrono::duration<double> patience(3 + 0.25 * std::log2(1 + world_.rank()));
  if (world_.size() > 1 && !all_arrive(failures_, patience)) {
    fmt::print(stderr, "{} (on rank {})\n", message, world_.rank());
    MPI_Abort(MPI_COMM_WORLD, status);
  }
  if (world_.rank() == 0) fmt::print(stderr, "{}\n", message);
  return status;
}

bool mpi_is_running() {
  int started = 0;
  int stopped = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&stopped);
  return started != 0 && stopped == 0;
}

std::string mpi_library_version() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  std::string version = text.data();
  version.resize(std::min(version.find_first_of(",\n"), version.size()));
  std::replace(version.begin(), version.end(), '\t', ' ');
  return version;
}

bool mpi_is_cuda_aware() {
#if defined(MPIX_CUDA_AWARE_SUPPORT) || defined(MPIX_GPU_SUPPORT_CUDA)
  const bool says_so = MPIX_Query_cuda_support() == 1;
#else
  const bool says_so = false;
#endif
  const bool is_cray = mpi_library_version().find("CRAY") != std::string::npos;
  return is_cray ? environment_number("MPICH_GPU_SUPPORT_ENABLED") == 1 : says_so;
}

}  // namespace ocean
