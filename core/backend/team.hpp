#pragma once

// What the threads of a Kokkos team do together.

#include <Kokkos_Core.hpp>

#include "core/inline.hpp"

namespace ocean {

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

/// The largest of the team's values. The compiler then knows that a warp's threads agree on it, and keeps what follows
/// from it, such as a loop's counter, in the registers that they share.
template <class Team>
OCEAN_INLINE int team_max([[maybe_unused]] const Team& team, int value) {
#if __CUDA_ARCH__ >= 800
  constexpr unsigned whole_warp = ~0U;
  constexpr int warp = 32;
  __shared__ int of_warp[warp];
  const int thread = team.team_rank();
  value = __reduce_max_sync(whole_warp, value);
  __syncthreads();  // the last call's values have been read
  if (thread % warp == 0) of_warp[thread / warp] = value;
  __syncthreads();
  return __reduce_max_sync(whole_warp, of_warp[thread % warp * warp < team.team_size() ? thread % warp : 0]);
#else
  team.team_reduce(Kokkos::Max<int>(value));
  return value;
#endif
}

/// An address in a team's scratch as the 32-bit number that the GPU's instructions take, and back.
OCEAN_INLINE int scratch_address([[maybe_unused]] const void* pointer) {
#ifdef __CUDA_ARCH__
  return static_cast<int>(__cvta_generic_to_shared(pointer));
#else
  return 0;
#endif
}

OCEAN_INLINE char* scratch_pointer([[maybe_unused]] int address) {
#ifdef __CUDA_ARCH__
  return static_cast<char*>(__cvta_shared_to_generic(static_cast<unsigned>(address)));
#else
  return nullptr;
#endif
}

}  // namespace ocean
