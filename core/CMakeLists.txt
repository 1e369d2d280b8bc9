set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "" FORCE)
find_package(MPI REQUIRED COMPONENTS C)
find_package(fmt REQUIRED)

ocean_layer(core)
target_link_libraries(ocean_core PUBLIC fmt::fmt PRIVATE MPI::MPI_C)
target_compile_definitions(ocean_core PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
