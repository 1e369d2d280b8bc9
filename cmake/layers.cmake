# Compiler options, and the two kinds of library that a layer is made of.
set(OCEAN_CPU "-march=native" CACHE STRING "The compiler's option for the processor; it must have fused multiply-add")
option(OCEAN_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

add_library(ocean_options INTERFACE)
target_include_directories(ocean_options INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
# A compiler contracts a*b+c differently in two inlined copies, so the partition would change bits. Kernels write fma.
target_compile_options(ocean_options INTERFACE
  -ffp-contract=off -fno-math-errno
  "$<BUILD_INTERFACE:-Wall;-Wextra;-Wno-missing-field-initializers;$<$<BOOL:${OCEAN_WERROR}>:-Werror>>")
set(ocean_nvcc_options --fmad=false -expt-relaxed-constexpr)

# A quarter of a host source's compile time goes on the same few headers. Neither ccache nor clang-tidy, which CI runs
# on its build, can use them precompiled.
function(ocean_precompile target)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT OCEAN_WERROR)
    target_precompile_headers(${target} PRIVATE <algorithm> <cmath> <filesystem> <fmt/format.h> <functional> <map>
      <memory> <optional> <span> <variant> <vector> ${ARGN})
  endif()
endfunction()

# A library of sources that include Kokkos. Its headers are for any compiler.
function(ocean_device_library name)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC ocean_options)
  target_link_libraries(${name} PRIVATE ocean_kokkos)
  # What links no device library runs on any processor, and so can tell that this one does not fit.
  target_compile_options(${name} PUBLIC ${OCEAN_CPU})
  if(Kokkos_ENABLE_CUDA)
    target_compile_options(${name} PRIVATE ${ocean_nvcc_options})
    # Behind another launcher, Kokkos's own would not recognise the compiler that it must replace with nvcc.
    set_target_properties(${name} PROPERTIES CXX_COMPILER_LAUNCHER "")
  endif()
endfunction()

# The current folder as ocean_<layer>, with its *.device.cpp in ocean_<layer>_device.
# A program that links no device library needs no GPU driver.
function(ocean_layer layer)
  file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB_RECURSE device_sources CONFIGURE_DEPENDS *.device.cpp)
  list(FILTER host_sources EXCLUDE REGEX "\\.device\\.cpp$")
  add_library(ocean_${layer} STATIC ${host_sources})
  target_link_libraries(ocean_${layer} PUBLIC ocean_options)
  ocean_device_library(ocean_${layer}_device ${device_sources})
  target_link_libraries(ocean_${layer}_device PUBLIC ocean_${layer})
endfunction()
