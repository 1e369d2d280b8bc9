// Stands in for the header of MPICH 3.4, as far as core/parallel/library.cpp uses it.
#pragma once

#define MPI_MAX_LIBRARY_VERSION_STRING 8192
#define MPIX_GPU_SUPPORT_CUDA 0

int MPI_Get_library_version(char* version, int* length);
int MPIX_GPU_query_support(int kind, int* supported);
int MPIX_Query_cuda_support();
