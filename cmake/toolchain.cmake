# Finds out what the compiler, the CUDA toolkit and Kokkos are, for the refusals and for `ocean-sim doctor`.
include(${CMAKE_CURRENT_LIST_DIR}/refusals.cmake)
set(OCEAN_REQUIRED_GPU "" CACHE STRING "Refuse a Kokkos that is not for this CUDA architecture, such as 90")

# The extensions of the instruction set that OCEAN_CPU turns on, by their macros: "AVX2 FMA ...".
execute_process(COMMAND ${CMAKE_C_COMPILER} ${OCEAN_CPU} -dM -E -x c /dev/null
  OUTPUT_VARIABLE macros ERROR_VARIABLE OCEAN_CPU_ERROR)
string(REGEX MATCHALL "__(AVX[0-9A-Z]*__|FMA__|BMI2__|ARM_FEATURE_[0-9A-Z]+ )" features "${macros}")
list(TRANSFORM features REPLACE "ARM_FEATURE|[_ ]" "")
list(JOIN features " " OCEAN_CPU_FEATURES)

# What the compiler takes OCEAN_CPU for, which "native" does not tell: "x86_64 znver3".
execute_process(COMMAND ${CMAKE_C_COMPILER} ${OCEAN_CPU} "-###" -E -x c /dev/null OUTPUT_QUIET ERROR_VARIABLE commands)
set(OCEAN_CPU_ARCHITECTURE ${CMAKE_SYSTEM_PROCESSOR})
if(commands MATCHES "cc1[^\n]*[ \"](-march=|-mcpu=|-target-cpu\" \")([-_.0-9a-z]+)")
  string(APPEND OCEAN_CPU_ARCHITECTURE " ${CMAKE_MATCH_2}")
endif()

set(OCEAN_CUDA_TOOLKIT 0)  # 12040 for 12.4
if(Kokkos_ENABLE_CUDA)
  find_package(CUDAToolkit REQUIRED)
  math(EXPR OCEAN_CUDA_TOOLKIT "1000 * ${CUDAToolkit_VERSION_MAJOR} + 10 * ${CUDAToolkit_VERSION_MINOR}")
endif()

ocean_refuse_misfits()

# Version numbers cannot tell a patched Kokkos, or the host compilers that a future toolkit takes. A trial can.
set(trial_of "${CUDAToolkit_VERSION} ${CMAKE_CXX_COMPILER_VERSION} ${Kokkos_DIR}")
if(Kokkos_ENABLE_CUDA AND NOT OCEAN_CUDA_TRIAL_PASSED STREQUAL trial_of)
  get_target_property(kokkos_headers Kokkos::kokkoscore INTERFACE_INCLUDE_DIRECTORIES)
  list(TRANSFORM kokkos_headers PREPEND -I)
  if(NOT CMAKE_CXX_COMPILER MATCHES "nvcc_wrapper$")
    set(host_compiler -ccbin ${CMAKE_CXX_COMPILER})
  endif()
  file(WRITE ${PROJECT_BINARY_DIR}/cuda_trial.cu "#include <Kokkos_Core.hpp>\n")
  execute_process(WORKING_DIRECTORY ${PROJECT_BINARY_DIR} RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log
    COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} ${host_compiler} -std=c++20 -arch=sm_${OCEAN_CUDA_CAPABILITY}
            -extended-lambda -expt-relaxed-constexpr ${kokkos_headers} -ptx cuda_trial.cu)
  if(failed)
    ocean_explain_failed_trial("${log}")
  endif()
  set(OCEAN_CUDA_TRIAL_PASSED "${trial_of}" CACHE INTERNAL "")
endif()
