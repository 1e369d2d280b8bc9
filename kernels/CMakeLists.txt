file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
ocean_device_library(ocean_kernels ${sources})
target_link_libraries(ocean_kernels PUBLIC ocean_grids ocean_grids_device)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT Kokkos_ENABLE_CUDA)
  # A flattened kernel is one long function, in which GCC's search for dead stores would take a third of the build.
  target_compile_options(ocean_kernels PRIVATE --param=dse-max-alias-queries-per-store=32)
endif()
