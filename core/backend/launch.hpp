#pragma once

#include <algorithm>
#include <functional>

#include "core/backend/queue.hpp"
#include "core/box.hpp"
#include "core/device/kernel_clock.hpp"
#include "core/inline.hpp"

#ifdef __CUDACC__
#define OCEAN_GPU 1
#include "core/backend/cuda_graph.hpp"
#else
#define OCEAN_GPU 0
#endif

namespace ocean {

inline constexpr bool on_gpu = OCEAN_GPU;

/// A CPU thread is woken only for so many calls of a body that does a few operations.
inline constexpr Count light_work_per_thread = 8192;

#if OCEAN_GPU

namespace detail {

/// Without the hint, a functor of 512 bytes or more goes through constant memory, and each launch waits for the last.
template <class Policy, class Body>
void light_parallel_for(const char* name, const Policy& policy, const Body& body) {
  using Kokkos::Experimental::WorkItemProperty;
  Kokkos::parallel_for(name, Kokkos::Experimental::require(policy, WorkItemProperty::HintLightWeight), body);
}

template <class Loop>
void launch_from_bytes(const char* name, const void* bytes, const Kokkos::Cuda& space) {
  static_cast<const Loop*>(bytes)->launch(name, space);
}

/// A Loop has a `count` of items and a method `launch(name, space)`, which launches its kernel even for none: that is
/// what loads it.
template <class Loop>
void queue_loop(const char* name, Loop loop) {
  static bool loaded = false;
  if (!loaded) {
    Loop empty = loop;
    empty.count = 0;
    load_kernel([&] { empty.launch(name, Kokkos::Cuda()); });
  }
  loaded = true;
  if (loop.count <= 0) return;
  run_kernel(name, [&] {
    if constexpr (std::is_trivially_copyable_v<Loop>) {
#ifndef __clang__  // without it, equal launches may not be known as such
      __builtin_clear_padding(&loop);
#endif
      submit({name, launch_from_bytes<Loop>, std::string(reinterpret_cast<const char*>(&loop), sizeof loop)});
    } else {
      flush_launches();
      loop.launch(name, Kokkos::Cuda());
    }
  });
}

template <class Body>
struct IndexLoop {
  Body body;
  Count count;

  OCEAN_INLINE void operator()(Count index) const {
    if (index < count) body(index);
  }

  void launch(const char* name, const Kokkos::Cuda& space) const {
    light_parallel_for(name, Kokkos::RangePolicy<Kokkos::IndexType<Count>>(space, 0, std::max<Count>(count, 1)), *this);
  }
};

}  // namespace detail

/// Queues the functor's `body(index)` for each index in [0, count). A CPU thread takes at least `per_thread` of them.
template <class Body>
void for_each_index(const char* name, Count count, const Body& body, Count /*per_thread*/ = light_work_per_thread) {
  detail::queue_loop(name, detail::IndexLoop<Body>{body, count});
}

#else

namespace detail {

/// A parallel loop over parts of [0, count). It is compiled once, which spares every kernel Kokkos's headers.
void for_each_part(const char* name, Count count, Count per_thread, const std::function<void(Range)>& body);

template <class Body>
OCEAN_FLATTENED void run_part(const Body& body, Range part) {
  const Body local = body;  // no store can alias a copy
  for (Count index = part.begin; index < part.end; ++index) local(index);
}

}  // namespace detail

template <class Body>
void for_each_index(const char* name, Count count, const Body& body, Count per_thread = light_work_per_thread) {
  if (count > 0) detail::for_each_part(name, count, per_thread, [&](Range part) { detail::run_part(body, part); });
}

#endif

}  // namespace ocean
