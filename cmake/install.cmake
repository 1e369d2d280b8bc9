# What `cmake --install` and CPack give: the commands, the manual, and a CMake package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# On a cluster the libraries come from modules, outside the loader's path.
set_target_properties(ocean-sim ocean-sim-engine PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ocean-sim ocean-sim-engine)

# Python follows a link to the script's own folder, and finds its modules there.
set(scripts ${CMAKE_INSTALL_DATADIR}/ocean-sim)
file(RELATIVE_PATH scripts_from_commands ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/ocean-sim)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
foreach(command convert-mitgcm-global plot scaling)
  set(link ${PROJECT_BINARY_DIR}/links/ocean-sim-${command})
  file(CREATE_LINK ${scripts_from_commands}/${command} ${link} SYMBOLIC)
  install(PROGRAMS scripts/${command} DESTINATION ${scripts})
  install(FILES ${link} TYPE BIN)
endforeach()
install(DIRECTORY scripts/studies DESTINATION ${scripts} PATTERN __pycache__ EXCLUDE)
install(PROGRAMS scripts/chain.sbatch DESTINATION ${scripts})

install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)  # where Debian looks for it
install(DIRECTORY docs examples TYPE DOC)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/ocean-sim)
install(DIRECTORY core grids DESTINATION ${headers} FILES_MATCHING PATTERN *.hpp)
install(DIRECTORY drivers/library DESTINATION ${headers}/drivers FILES_MATCHING PATTERN *.hpp)
install(FILES drivers/model/custom/forcing.hpp DESTINATION ${headers}/drivers/model/custom)

add_library(simulation INTERFACE)
target_link_libraries(simulation INTERFACE ocean_run)
target_include_directories(simulation INTERFACE $<INSTALL_INTERFACE:${headers}>)
target_compile_features(simulation INTERFACE cxx_std_20)

add_library(forcing INTERFACE)
target_link_libraries(forcing INTERFACE simulation)
if(Kokkos_ENABLE_CUDA)  # on a CPU the loops do not include Kokkos
  target_link_libraries(forcing INTERFACE ocean_kokkos)
  target_compile_options(forcing INTERFACE ${ocean_nvcc_options})
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/ocean-sim)
install(TARGETS simulation forcing ocean_run ocean_setup ocean_model ocean_registry ocean_kernels ocean_grids ocean_grids_device
  ocean_core ocean_core_device ocean_options ocean_kokkos
  EXPORT ocean-sim-targets ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/ocean-sim)
install(EXPORT ocean-sim-targets NAMESPACE ocean:: DESTINATION ${package})
configure_file(cmake/ocean-sim-config.cmake.in package/ocean-sim-config.cmake @ONLY)
write_basic_package_version_file(package/ocean-sim-config-version.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package})
install(FILES cmake/dependencies.cmake cmake/kokkos_cuda.cmake DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The ocean-sim contributors")
set(CPACK_PACKAGE_DESCRIPTION "The program, its commands for plots and scaling studies, and a C++ library.
It is built with ${OCEAN_CPU}.")
set(CPACK_OCEAN_CPU ${OCEAN_CPU})
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/refuse_native.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3 (>= 3.11)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openmpi-bin, python3-matplotlib, python3-netcdf4, python3-scipy, python3-xarray")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, libfmt-dev, libmuparser-dev, libnetcdf-dev, libopenmpi-dev, \
libtomlplusplus-dev, libtrilinos-kokkos-dev, libudunits2-dev, pkg-config")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
