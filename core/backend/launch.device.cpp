#include "core/backend/launch.hpp"

#if !OCEAN_GPU

#include <Kokkos_Core.hpp>

namespace ocean {

static_assert(Kokkos::SpaceAccessibility<Kokkos::DefaultExecutionSpace, Kokkos::HostSpace>::accessible,
              "ocean-sim has loops for CUDA and for CPUs, and none for this Kokkos's back end");

void detail::for_each_part(const char* name, Count count, const std::function<void(Range)>& body) {
  // Land makes parts uneven, so each thread takes several, as it comes free.
  constexpr Count parts_per_thread = 16;
  const Count parts = std::min(count, parts_per_thread * Kokkos::DefaultExecutionSpace().concurrency());
  Kokkos::RangePolicy<Kokkos::Schedule<Kokkos::Dynamic>, Kokkos::IndexType<Count>> policy(0, parts);
  policy.set_chunk_size(1);
  run_kernel(name, [&] {
    Kokkos::parallel_for(name, policy, [&](Count part) { body({count * part / parts, count * (part + 1) / parts}); });
  });
}

}  // namespace ocean

#endif
