# The libraries that the model links, apart from Kokkos. The installed package finds them in the same way.
find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenMP COMPONENTS CXX)
find_package(PkgConfig REQUIRED)
foreach(library netcdf muparser)
  pkg_check_modules(${library} REQUIRED IMPORTED_TARGET ${library})
endforeach()

# UDUNITS-2 installs neither a CMake package nor, but in Debian, a file for pkg-config.
if(NOT TARGET ocean::udunits)
  find_path(UDUNITS2_INCLUDE_DIR udunits2.h PATH_SUFFIXES udunits2 REQUIRED)
  find_library(UDUNITS2_LIBRARY udunits2 REQUIRED)
  add_library(ocean::udunits UNKNOWN IMPORTED)
  set_target_properties(ocean::udunits PROPERTIES
    IMPORTED_LOCATION ${UDUNITS2_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${UDUNITS2_INCLUDE_DIR})
endif()

# C++ sources call MPI's C interface.
if(NOT TARGET ocean::mpi)
  set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "" FORCE)
  find_package(MPI REQUIRED COMPONENTS C)
  add_library(ocean::mpi INTERFACE IMPORTED)
  target_compile_definitions(ocean::mpi INTERFACE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  if(MPI_C_LIBRARIES)
    target_link_libraries(ocean::mpi INTERFACE MPI::MPI_C)
  else()
    # The C compiler is MPI's wrapper, so CMake has learnt no options. The C++ compiler may need those of the same MPI.
    string(REGEX REPLACE "mpicc([^/]*)$" "mpicxx\\1" cxx_wrapper ${CMAKE_C_COMPILER})
    if(NOT cxx_wrapper STREQUAL CMAKE_C_COMPILER AND EXISTS ${cxx_wrapper})
      set(MPI_CXX_COMPILER ${cxx_wrapper} CACHE FILEPATH "MPI compiler for CXX")
    endif()
    find_package(MPI REQUIRED COMPONENTS CXX)
    target_link_libraries(ocean::mpi INTERFACE MPI::MPI_CXX)
  endif()
endif()
