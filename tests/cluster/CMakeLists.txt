add_library(ocean_unruly_mpi MODULE unruly_mpi.cpp)
target_link_libraries(ocean_unruly_mpi PRIVATE ocean_options ocean::mpi)
target_compile_definitions(ocean-test-drivers PRIVATE OCEAN_UNRULY_MPI="$<TARGET_FILE:ocean_unruly_mpi>")
add_dependencies(ocean-test-drivers ocean_unruly_mpi)

add_executable(ocean-test-mpich mpich_3_4/query.cpp ${PROJECT_SOURCE_DIR}/core/parallel/library.cpp)
set_target_properties(ocean-test-mpich PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(ocean-test-mpich PRIVATE mpich_3_4)
target_link_libraries(ocean-test-mpich PRIVATE ocean_options)
add_test(NAME cluster.AsksMpich34WithoutAborting COMMAND ocean-test-mpich)

if(MPI_C_COMPILER)  # a cross-build has no wrapper
  add_test(NAME cmake.BuildsWithMpiccAndUpstreamUdunits COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/plain_compiler plain_compiler --build-generator ${CMAKE_GENERATOR}
    --build-options -DCMAKE_C_COMPILER=${MPI_C_COMPILER} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} --test-command calls)
endif()

# Each changes one thing in a toolchain that fits, and names what the refusal must say.
function(toolchain_test name expected)
  add_test(NAME cmake.${name} COMMAND ${CMAKE_COMMAND}
    -DCMAKE_CXX_COMPILER_ID=GNU -DCMAKE_CXX_COMPILER_VERSION=12.2.0 -DOCEAN_CPU_FEATURES=FMA -DCUDAToolkit_VERSION=12.6.20
    -DKokkos_VERSION=4.6.1 -DKokkos_ENABLE_CUDA=ON -DKokkos_CXX_COMPILER_ID=NVIDIA -DKokkos_CXX_COMPILER_VERSION=12.4.131
    -DOCEAN_CUDA_CAPABILITY=90 ${ARGN} -P ${CMAKE_CURRENT_SOURCE_DIR}/refusals_test.cmake)
  set_tests_properties(cmake.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

toolchain_test(Fits "accepted")
toolchain_test(OldCompiler "compiler is GNU 8.5" -DCMAKE_CXX_COMPILER_VERSION=8.5)
toolchain_test(NoFusedMultiplyAdd "OCEAN_CPU is" -DOCEAN_CPU_FEATURES=AVX)
toolchain_test(OtherBackend "built for HIP" -DKokkos_ENABLE_HIP=ON)
toolchain_test(OldKokkos "This is Kokkos 3.7" -DKokkos_VERSION=3.7)
toolchain_test(OldToolkit "toolkit is 11.8" -DCUDAToolkit_VERSION=11.8)
toolchain_test(OtherToolkit "built with CUDA 12.4" -DCUDAToolkit_VERSION=13.0)
toolchain_test(OtherGpu "is for sm_80" -DOCEAN_REQUIRED_GPU=80)
toolchain_test(HostCompilerTooNew "does not take GNU" "-Dnvcc_log=error -- unsupported GNU version!")
