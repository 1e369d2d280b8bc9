#pragma once

#include "core/backend/launch.hpp"
#include "core/loops/point.hpp"

namespace ocean {
namespace detail {

template <class Real, class Body>
struct ScalarLoop {
  Body body;
  Strides strides;
  Extent extent;
  int k_begin;

  OCEAN_INLINE void operator()(Count index) const {
    const auto n = static_cast<int>(index);
    const int row = n / extent.width();
    body(Point<Real>::at(strides, extent.i_begin + n % extent.width(), extent.j_begin + row % extent.height(),
                         k_begin + row / extent.height()));
  }
};

}  // namespace detail

/// Queues the functor's `body(p)` for each node, one at a time on a CPU too. It is for boundaries and set-up, where
/// neighbours take different paths.
template <class Real, class Body>
void for_each_node(const char* name, const Strides& strides, const Extent& extent, int k_begin, int k_end,
                   const Body& body) {
  const Count count = Count{std::max(extent.width(), 0)} * std::max(extent.height(), 0) * (k_end - k_begin);
  for_each_index(name, count, detail::ScalarLoop<Real, Body>{body, strides, extent, k_begin});
}

}  // namespace ocean
