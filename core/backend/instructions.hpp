#pragma once

// What only a GPU's own instructions can say. On a CPU the optimisation barriers do nothing.

#include <cstddef>
#include <type_traits>

#include "core/inline.hpp"

namespace ocean {

/// The same number, which the compiler must take as new. Addresses made from it are then not hoisted out of the loop
/// over levels, where dozens of them would crowd the registers of a GPU thread.
OCEAN_INLINE int hoisting_barrier(int value) {
#ifdef __CUDA_ARCH__
  asm volatile("" : "+r"(value));
#endif
  return value;
}

/// The same number, which the compiler must keep in one register, and not as the several that it was made from.
OCEAN_INLINE int register_barrier(int value) {
#ifdef __CUDA_ARCH__
  asm("" : "+r"(value));
#endif
  return value;
}

/// Starts a value of main memory on its way to the L2 cache.
OCEAN_INLINE void prefetch_to_l2([[maybe_unused]] const void* address) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L2 [%0];" ::"l"(__cvta_generic_to_global(address)));
#elif !defined(__CUDACC__)
  __builtin_prefetch(address, 0, 2);
#endif
}

#ifdef __CUDA_ARCH__

/// A store to main memory without a branch, around which the compiler would copy registers.
template <class Real>
OCEAN_INLINE void store_if(bool condition, Real* to, Real value) {
  const std::size_t address = __cvta_generic_to_global(to);
  if constexpr (std::is_same_v<Real, float>) {
    asm volatile("{ .reg .pred p; setp.ne.s32 p, %0, 0; @p st.global.f32 [%1], %2; }" ::"r"(int{condition}),
                 "l"(address), "f"(value)
                 : "memory");
  } else {
    asm volatile("{ .reg .pred p; setp.ne.s32 p, %0, 0; @p st.global.f64 [%1], %2; }" ::"r"(int{condition}),
                 "l"(address), "d"(value)
                 : "memory");
  }
}

/// 1 / value, to an ulp in Float32 and to 20 bits in Float64.
template <class Real>
OCEAN_INLINE Real estimate_reciprocal(Real value) {
  Real estimate;
  if constexpr (std::is_same_v<Real, float>) {
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(value));
  } else {
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(value));
  }
  return estimate;
}

/// 1 / sqrt(value), to 20 bits or better.
template <class Real>
OCEAN_INLINE Real estimate_inverse_root(Real value) {
  Real estimate;
  if constexpr (std::is_same_v<Real, float>) {
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(value));
  } else {
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(value));
  }
  return estimate;
}

#endif

}  // namespace ocean
