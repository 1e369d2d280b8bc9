// Preloaded into the program through MPI's profiling interface: halo messages leave, and are seen to arrive, late at
// random. If OCEAN_TEST_FAILING_RANK is 1 or more, that rank also fails in the middle of an exchange.
#include <mpi.h>

#include <chrono>
#include <random>
#include <stdexcept>
#include <thread>

#include "core/environment.hpp"

namespace {

int world_rank() {
  int rank = 0;
  PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

bool one_in(int cases) {
  static std::mt19937 random(world_rank());
  return std::uniform_int_distribution(1, cases)(random) == 1;
}

void dawdle() {
  if (one_in(4)) std::this_thread::sleep_for(std::chrono::milliseconds(one_in(4) ? 5 : 1));
}

}  // namespace

int MPI_Isend(const void* buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
              MPI_Request* request) {
  dawdle();
  return PMPI_Isend(buf, count, datatype, dest, tag, comm, request);
}

int MPI_Irecv(void* buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Request* request) {
  dawdle();
  return PMPI_Irecv(buf, count, datatype, source, tag, comm, request);
}

int MPI_Testall(int count, MPI_Request* array_of_requests, int* flag, MPI_Status* array_of_statuses) {
  static const int failing_rank = ocean::environment_number("OCEAN_TEST_FAILING_RANK");
  static int completed = 0;
  constexpr int failing_exchange = 10;
  *flag = 0;
  const int status = one_in(3) ? PMPI_Testall(count, array_of_requests, flag, array_of_statuses) : MPI_SUCCESS;
  if (*flag != 0 && ++completed == failing_exchange && failing_rank > 0 && world_rank() == failing_rank) {
    throw std::runtime_error("the network broke");
  }
  return status;
}
