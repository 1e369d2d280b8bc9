ocean_layer(core)
target_link_libraries(ocean_core PUBLIC fmt::fmt PRIVATE ocean::mpi PkgConfig::netcdf)
if(OpenMP_CXX_FOUND AND NOT Kokkos_ENABLE_CUDA)
  target_link_libraries(ocean_core_device PRIVATE OpenMP::OpenMP_CXX)
endif()

set(version_source ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
add_custom_target(ocean_version BYPRODUCTS ${version_source} VERBATIM
  COMMAND ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR} -Doutput=${version_source} -Dversion=${PROJECT_VERSION}
    "-Dcompiler=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" -P ${PROJECT_SOURCE_DIR}/cmake/write_version.cmake)
target_sources(ocean_core PRIVATE ${version_source})
add_dependencies(ocean_core ocean_version)
