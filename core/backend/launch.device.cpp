#include "core/backend/launch.hpp"

#if !OCEAN_GPU

#include <Kokkos_Core.hpp>

#include "core/device/runtime.hpp"

namespace ocean {

static_assert(Kokkos::SpaceAccessibility<Kokkos::DefaultExecutionSpace, Kokkos::HostSpace>::accessible,
              "ocean-sim has loops for CUDA and for CPUs, and none for this Kokkos's back end");

void detail::for_each_part(const char* name, Count count, Count per_thread, const std::function<void(Range)>& body) {
  // Land makes parts uneven, so each thread takes several, as it comes free.
  constexpr Count parts_per_thread = 16;
  const Count threads = runtime_info().threads;
  const Count parts = threads == 1 ? 1 : std::clamp<Count>(count / per_thread, 1, parts_per_thread * threads);
  const auto run_part = [&](Count part) { body({count * part / parts, count * (part + 1) / parts}); };
  run_kernel(name, [&] {
#if defined(_OPENMP) && !defined(KOKKOS_ENABLE_OPENMP)  // a Kokkos without threads of its own, such as Debian's
    Kokkos::parallel_for(name, 1, [&](int /*once*/) {
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (parts > 1)
      for (Count part = 0; part < parts; ++part) run_part(part);
    });
#else
    Kokkos::RangePolicy<Kokkos::Schedule<Kokkos::Dynamic>, Kokkos::IndexType<Count>> policy(0, parts);
    Kokkos::parallel_for(name, policy.set_chunk_size(1), run_part);
#endif
  });
}

}  // namespace ocean

#endif
