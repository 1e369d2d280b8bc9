file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
ocean_device_library(ocean_kernels ${sources})
target_link_libraries(ocean_kernels PUBLIC ocean_grids ocean_grids_device)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT Kokkos_ENABLE_CUDA)
  # A flattened kernel is one long function, in which GCC's search for dead stores would take a third of the build.
  target_compile_options(ocean_kernels PRIVATE --param=dse-max-alias-queries-per-store=32)
  # A Point must stay in registers, and is larger than GCC takes apart by itself. In memory it slows the momentum kernel
  # by a quarter, and GCC 12 for AVX-512 then merges its stores into code that gives wrong tracers.
  target_compile_options(ocean_kernels PRIVATE --param=sra-max-scalarization-size-Ospeed=1024 -fno-tree-slp-vectorize)
endif()
