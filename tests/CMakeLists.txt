# One program for each layer, from every source in its folder: tests/grids/ makes ocean-test-grids.
# Point formulas are tested in tests/kernels/, and whole kernels through the model, in tests/drivers/.
find_package(GTest REQUIRED)
include(GoogleTest)

file(STRINGS support/launcher.env launcher_environment REGEX "^[A-Z]")
list(JOIN launcher_environment " " launcher_settings)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(ocean_test_support OBJECT ${support_sources})
target_link_libraries(ocean_test_support PUBLIC ocean_core_device GTest::gtest)
target_compile_definitions(ocean_test_support PUBLIC
  OCEAN_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  OCEAN_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ocean-sim"
  OCEAN_LAUNCHER="env ${launcher_settings} ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG}")

# The other arguments are the libraries under test.
function(ocean_tests layer)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(NOT sources)
    return()
  endif()
  set(program ocean-test-${layer})
  add_executable(${program} ${sources})
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  # Tests are short, so compiling them costs more than running them.
  target_compile_options(${program} PRIVATE -O0)
  list(LENGTH sources source_count)
  if(source_count GREATER 3)
    ocean_precompile(${program} <gtest/gtest.h>)
  endif()
  target_link_libraries(${program} PRIVATE ocean_test_support ${ARGN})
  gtest_discover_tests(${program} TEST_PREFIX ${layer}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
endfunction()

ocean_tests(core ocean_core_device)
ocean_tests(grids ocean_grids_device)
if(NOT Kokkos_ENABLE_CUDA)  # there the formulas are for the device alone
  ocean_tests(kernels ocean_kernels ocean_kokkos)
endif()
ocean_tests(drivers ocean_run ocean_doctor)
add_dependencies(ocean-test-drivers ocean-sim ocean-sim-engine)

# Suites named *OnRanks run in one process like the rest, and again under the MPI launcher.
foreach(layer core grids drivers)
  add_test(NAME ${layer}.mpirun COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 3
    $<TARGET_FILE:ocean-test-${layer}> --gtest_filter=*OnRanks.* --gtest_brief=1)
  set_tests_properties(${layer}.mpirun PROPERTIES ENVIRONMENT "${launcher_environment}" TIMEOUT 300)
endforeach()

add_subdirectory(cluster)

add_test(NAME package.InstallsAndBuildsTheExample
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/install_test ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
# Libraries that were built with a sanitizer link only into a program that is.
set_tests_properties(package.InstallsAndBuildsTheExample PROPERTIES ENVIRONMENT "CXXFLAGS=${CMAKE_CXX_FLAGS}" TIMEOUT 300)
