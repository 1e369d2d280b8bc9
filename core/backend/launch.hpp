#pragma once

#include <algorithm>
#include <functional>

#include "core/box.hpp"
#include "core/device/kernel_clock.hpp"
#include "core/inline.hpp"

#ifdef __CUDACC__
#define OCEAN_GPU 1
#include <Kokkos_Core.hpp>
#else
#define OCEAN_GPU 0
#endif

namespace ocean {

inline constexpr bool on_gpu = OCEAN_GPU;

#if OCEAN_GPU

namespace detail {

/// Without the hint, a functor of 512 bytes or more goes through constant memory, and each launch waits for the last.
template <class Policy, class Body>
void light_parallel_for(const char* name, const Policy& policy, const Body& body) {
  using Kokkos::Experimental::WorkItemProperty;
  Kokkos::parallel_for(name, Kokkos::Experimental::require(policy, WorkItemProperty::HintLightWeight), body);
}

/// `launch(n)` queues a kernel on n items of work, and must queue it even for none: that is what loads it.
template <class Launch>
void timed_launch(const char* name, Count items, const Launch& launch) {
  static bool loaded = false;
  if (!loaded) load_kernel([&] { launch(0); });
  loaded = true;
  if (items > 0) run_kernel(name, [&] { launch(items); });
}

template <class Body>
struct IndexLoop {
  Body body;
  Count count;

  OCEAN_INLINE void operator()(Count index) const {
    if (index < count) body(index);
  }
};

}  // namespace detail

/// Queues the functor's `body(index)` for each index in [0, count).
template <class Body>
void for_each_index(const char* name, Count count, const Body& body) {
  detail::timed_launch(name, count, [&](Count items) {
    const Kokkos::RangePolicy<Kokkos::IndexType<Count>> policy(0, std::max<Count>(items, 1));
    detail::light_parallel_for(name, policy, detail::IndexLoop<Body>{body, items});
  });
}

#else

namespace detail {

/// A Kokkos loop over parts of [0, count). It is compiled once, which spares every kernel Kokkos's headers.
void for_each_part(const char* name, Count count, const std::function<void(Range)>& body);

template <class Body>
OCEAN_FLATTENED void run_part(const Body& body, Range part) {
  const Body local = body;  // no store can alias a copy
  for (Count index = part.begin; index < part.end; ++index) local(index);
}

}  // namespace detail

template <class Body>
void for_each_index(const char* name, Count count, const Body& body) {
  if (count > 0) detail::for_each_part(name, count, [&](Range part) { detail::run_part(body, part); });
}

#endif

}  // namespace ocean
