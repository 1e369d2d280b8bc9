# Finds Kokkos, and gives every release the same target, ocean_kokkos.
# Only the targets that ask for it go through the CUDA compiler.
find_package(Kokkos REQUIRED)

add_library(ocean_kokkos INTERFACE)
target_link_libraries(ocean_kokkos INTERFACE Kokkos::kokkos)
# Debian's build is part of Trilinos, and its target does not name its headers.
target_include_directories(ocean_kokkos SYSTEM INTERFACE "$<BUILD_INTERFACE:${Kokkos_INCLUDE_DIRS}>")

include(${CMAKE_CURRENT_LIST_DIR}/kokkos_cuda.cmake)
