# Why a compiler, a CUDA toolkit and a Kokkos do not fit. These only read variables, so a test can set any.

function(ocean_refuse_misfits)
  set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
  if(NOT (CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 11) AND
     NOT (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 14))
    message(FATAL_ERROR "The compiler is ${compiler}, but ocean-sim needs the C++20 and the vector types of GCC 11 or "
      "Clang 14, or newer. Load one, and name it in CC and CXX for a new build folder.")
  endif()
  if(NOT OCEAN_CPU_FEATURES MATCHES "FMA")
    message(FATAL_ERROR "OCEAN_CPU is ${OCEAN_CPU}, with which ${compiler} has no fused multiply-add, and the kernels "
      "need it. Use -march=x86-64-v3 or newer, or on Grace -mcpu=neoverse-v2 (GCC 12.3 or newer).\n${OCEAN_CPU_ERROR}")
  endif()
  foreach(backend HIP SYCL OPENMPTARGET OPENACC)
    if(Kokkos_ENABLE_${backend})
      message(FATAL_ERROR "This Kokkos is built for ${backend}, but ocean-sim runs on Serial, OpenMP and CUDA.")
    endif()
  endforeach()
  if(OCEAN_REQUIRED_GPU AND NOT OCEAN_REQUIRED_GPU EQUAL OCEAN_CUDA_CAPABILITY)
    message(FATAL_ERROR "This build is for sm_${OCEAN_REQUIRED_GPU}, but the Kokkos in ${Kokkos_DIR} is not. Set "
      "Kokkos_ROOT to one that is, and start from an empty build folder.")
  endif()
  if(NOT Kokkos_ENABLE_CUDA)
    return()
  endif()

  if(NOT Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA" OR Kokkos_VERSION VERSION_LESS 4.0.1)
    message(FATAL_ERROR "This is Kokkos ${Kokkos_VERSION}, compiled by ${Kokkos_CXX_COMPILER_ID}, but on a GPU "
      "ocean-sim needs Kokkos 4.0.01 or newer, compiled by nvcc.")
  endif()
  if(CUDAToolkit_VERSION VERSION_LESS 12.0)
    message(FATAL_ERROR "The CUDA toolkit is ${CUDAToolkit_VERSION}, but nvcc has C++20 only from 12.0.")
  endif()
  string(REGEX MATCH "^[0-9]+" kokkos_cuda "${Kokkos_CXX_COMPILER_VERSION}")
  if(kokkos_cuda AND NOT CUDAToolkit_VERSION MATCHES "^${kokkos_cuda}\\.")
    message(FATAL_ERROR "Kokkos was built with CUDA ${Kokkos_CXX_COMPILER_VERSION}, but the toolkit found is "
      "${CUDAToolkit_VERSION}. Load Kokkos's toolkit, or build Kokkos with this one.")
  endif()
  if(NOT OCEAN_CUDA_CAPABILITY)
    message(FATAL_ERROR "This Kokkos names no GPU architecture. Build it with one, such as -DKokkos_ARCH_HOPPER90=ON.")
  endif()
  if(Kokkos_ENABLE_IMPL_CUDA_MALLOC_ASYNC)
    message(WARNING "This Kokkos allocates with cudaMallocAsync, whose memory CUDA-aware MPI moves slowly or not at "
      "all. For more than one GPU, build it with -DKokkos_ENABLE_IMPL_CUDA_MALLOC_ASYNC=OFF.")
  endif()
endfunction()

# `log` is what nvcc said when it could not compile Kokkos's header.
function(ocean_explain_failed_trial log)
  if(log MATCHES "unsupported (GNU|clang) version")
    set(reason "does not take ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} as its host compiler. Use an older compiler or a newer toolkit")
  elseif(log MATCHES "Unsupported gpu architecture")
    set(reason "cannot compile for sm_${OCEAN_CUDA_CAPABILITY}, which this Kokkos is for. Build Kokkos for your GPU, with a toolkit that knows it")
  else()
    set(reason "cannot compile Kokkos ${Kokkos_VERSION}. Use a toolkit no newer than that release; CUDA 13.0 needs Kokkos 4.7.01, and 13.1 needs 4.7.03")
  endif()
  string(SUBSTRING "${log}" 0 1000 log)
  message(FATAL_ERROR "CUDA ${CUDAToolkit_VERSION} ${reason}.\n nvcc said: ${log}")
endfunction()
