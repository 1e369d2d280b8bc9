#pragma once

// What only a GPU's own instructions can say. On a CPU the optimisation barriers do nothing.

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

/// Waits for all threads of a Kokkos team. CUDA's own barrier is taken where there is one, since the team's first asks,
/// at run time, whether the team is a whole thread block.
template <class Team>
OCEAN_INLINE void team_barrier([[maybe_unused]] const Team& team) {
#ifdef __CUDA_ARCH__
  __syncthreads();
#else
  team.team_barrier();
#endif
}

#ifdef __CUDA_ARCH__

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
