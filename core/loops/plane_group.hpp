#pragma once

#include <bit>

#include "core/loops/block.hpp"
#include "core/loops/unrolled.hpp"

namespace ocean {

/// N planes that are read at the same sites. On a GPU their values lie side by side if one instruction can load them.
template <class Block, class R, int N>
class PlaneGroup {
  using V = typename Block::Value;
  using Site = typename Block::Site;

 public:
  static constexpr int count = N;

  OCEAN_INLINE Values<N, V> operator()(const Site& p) const {
    return read([&](const auto& plane) { return plane(p); });
  }

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE Values<N, V> oriented(const Site& p, Mask<V> forward, int steps, int pivot) const {
    return read([&](const auto& plane) { return plane.template oriented<A>(p, forward, steps, pivot); });
  }

  OCEAN_INLINE void set(const Site& p, const Values<N, V>& values) {
    if constexpr (is_packed) {
      Packed packed{};
      unrolled<N>([&](int n) { packed.at[n] = values.at[n]; });
      planes_[0].set(p, packed);
    } else {
      unrolled<N>([&](int n) { planes_[n].set(p, values.at[n]); });
    }
  }

 private:
  static constexpr std::size_t padded = std::bit_ceil(std::size_t{N});
  static constexpr bool is_packed = on_gpu && padded * sizeof(V) <= 16;

  struct alignas(padded * sizeof(V)) Packed {
    V at[padded];
  };

  template <class Read>
  [[nodiscard]] OCEAN_INLINE Values<N, V> read(const Read& from) const {
    Values<N, V> values;
    if constexpr (is_packed) {
      const Packed packed = from(planes_[0]);
      unrolled<N>([&](int n) { values.at[n] = packed.at[n]; });
    } else {
      unrolled<N>([&](int n) { values.at[n] = from(planes_[n]); });
    }
    return values;
  }

  Plane<Block, R, std::conditional_t<is_packed, Packed, V>> planes_[is_packed ? 1 : N];
};

}  // namespace ocean
