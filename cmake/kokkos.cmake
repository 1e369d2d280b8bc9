# Finds Kokkos, and gives every release the same target, ocean_kokkos.
# Only the targets that ask for it go through the CUDA compiler.
find_package(Kokkos REQUIRED)

add_library(ocean_kokkos INTERFACE)
if(TARGET Kokkos::kokkos)
  target_link_libraries(ocean_kokkos INTERFACE Kokkos::kokkos)
else()  # Debian's build, which is part of Trilinos
  # Its Kokkos_INCLUDE_DIRS is wrong when the package is found through the /lib link.
  find_path(OCEAN_KOKKOS_HEADERS Kokkos_Core.hpp HINTS ${Kokkos_INCLUDE_DIRS} PATH_SUFFIXES trilinos REQUIRED)
  target_include_directories(ocean_kokkos SYSTEM INTERFACE ${OCEAN_KOKKOS_HEADERS})
  target_link_libraries(ocean_kokkos INTERFACE ${Kokkos_LIBRARIES})
endif()
