#include "core/parallel/session.hpp"

#include <fmt/format.h>
#include <mpi.h>

#include <chrono>
#include <cmath>
#include <thread>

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
  if (launcher && launcher->size != 1 && !mpi_is_running() && !mpi_would_abort(*launcher)) {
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
  if (world_.rank() == 0) print_once_a_node(stderr, message + '\n');
  return status;
}

bool mpi_is_running() {
  int started = 0;
  int stopped = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&stopped);
  return started != 0 && stopped == 0;
}

}  // namespace ocean
