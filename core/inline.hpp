#pragma once

// Kokkos's own annotations need its compiler. With these, a kernel's arguments are plain headers to all other code.
#ifdef __CUDACC__
#define OCEAN_INLINE __host__ __device__ __forceinline__
#define OCEAN_UNROLL _Pragma("unroll")
#define OCEAN_UNROLL_ON_GPU OCEAN_UNROLL
#else
#define OCEAN_INLINE inline __attribute__((always_inline))
#define OCEAN_UNROLL _Pragma("GCC unroll 16")
#define OCEAN_UNROLL_ON_GPU
#endif

/// Follows the parameter list of a lambda inside a kernel.
#define OCEAN_LAMBDA __attribute__((always_inline))
