// Asks a stand-in for MPICH 3.4, in which one of the two queries aborts, whether it is CUDA-aware.
#include <mpi.h>

#include <cstdio>
#include <cstdlib>

#include "core/parallel/library.hpp"
#include "core/parallel/session.hpp"

namespace {
bool built_with_cuda = false;
}

int MPI_Get_library_version(char* version, int* length) {
  *length = std::snprintf(version, MPI_MAX_LIBRARY_VERSION_STRING, "MPICH Version:\t3.4.3");
  return 0;
}

int MPIX_GPU_query_support(int kind, int* supported) {
  *supported = kind == MPIX_GPU_SUPPORT_CUDA && built_with_cuda ? 1 : 0;
  return 0;
}

int MPIX_Query_cuda_support() { std::abort(); }

bool ocean::mpi_is_running() { return true; }

int main() {
  for (const bool with_cuda : {false, true}) {
    built_with_cuda = with_cuda;
    if (ocean::mpi_is_cuda_aware() != with_cuda) return EXIT_FAILURE;
  }
}
