#pragma once

#include <stdexcept>
#include <type_traits>

namespace ocean {

/// Calls `use` with the order as a compile-time constant.
template <int... Orders, class Use>
void with_order(int order, const Use& use) {
  const bool found = ((order == Orders && (use(std::integral_constant<int, Orders>{}), true)) || ...);
  if (!found) throw std::logic_error("no kernel is compiled for this order of advection");
}

}  // namespace ocean
