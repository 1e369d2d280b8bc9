set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "" FORCE)
find_package(MPI REQUIRED COMPONENTS C)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(netcdf REQUIRED IMPORTED_TARGET GLOBAL netcdf)

ocean_layer(core)
target_link_libraries(ocean_core PUBLIC fmt::fmt PRIVATE MPI::MPI_C PkgConfig::netcdf)
target_compile_definitions(ocean_core PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
