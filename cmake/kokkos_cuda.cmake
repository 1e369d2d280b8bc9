# What the build and the installed package both do once they have found Kokkos.

# 90 for sm_90, or 0.
set(OCEAN_CUDA_CAPABILITY 0)
if(Kokkos_ARCH MATCHES "(VOLTA|TURING|AMPERE|ADA|HOPPER|BLACKWELL|PASCAL)([0-9]+)")
  set(OCEAN_CUDA_CAPABILITY ${CMAKE_MATCH_2})
endif()

# A Kokkos built with CMake's CUDA language (Spack's +cmake_lang) has options only for sources of that language. This
# makes it compile C++ sources as any other Kokkos does: through nvcc_wrapper, for the targets that link it.
if(Kokkos_COMPILE_LANGUAGE STREQUAL "CUDA")
  kokkos_compilation(GLOBAL)
  target_compile_options(Kokkos::kokkos INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-DKOKKOS_DEPENDENCE;-extended-lambda;-arch=sm_${OCEAN_CUDA_CAPABILITY}>")
endif()
