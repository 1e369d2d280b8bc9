#pragma once

// Loops over blocks of columns. A kernel is a functor with
//
//   using Block = BlockOf<Real, GpuShape<...>, CpuShape<...>>;
//   struct Shared { ... };                       // its Planes
//   void operator()(const Block&, Shared&) const;
//
// It marches through the levels itself, calling `for_each` on regions of the block. A block that overhangs the
// extent reads values that it never stores; a Layout has room for that.

#include "core/loops/lanes.hpp"

#if OCEAN_GPU
#include "core/loops/gpu_block.hpp"
#else
#include "core/loops/cpu_block.hpp"
#endif

namespace ocean {

#if OCEAN_GPU
template <class Real, class OnGpu, class OnCpu>
using BlockOf = GpuBlock<Real, OnGpu>;
#else
template <class Real, class OnGpu, class OnCpu>
using BlockOf = CpuBlock<Real, OnCpu>;
#endif

template <class Block, class R, class T = typename Block::Value>
using Plane = typename Block::template Plane<R, T>;

template <class Block, class R, class T = typename Block::Value>
using PerSite = typename Block::template PerSite<R, T>;

/// For kernels whose columns share nothing.
template <class Real>
using ColumnBlock = BlockOf<Real, GpuShape<32, 4, 128, 4>, CpuShape<256, 4>>;
struct NothingShared {};

/// A kernel that is given several `pieces` works on the levels of its block's `piece()`.
template <class Kernel>
void for_each_block(const char* name, const Strides& strides, const Extent& extent, const Kernel& kernel,
                    int pieces = 1) {
  Kernel::Block::launch(name, strides, extent, kernel, pieces);
}

/// The pieces with which a kernel ends soonest, if starting one in mid-column costs as much as `start_cost` levels.
template <class Kernel>
int best_pieces(const Extent& extent, int levels, double start_cost) {
  return pieces_of_levels(Kernel::Block::count(extent), Kernel::Block::at_once(), levels, start_cost);
}

namespace detail {

template <class Real, class Body>
struct PointLoop {
  using Block = ColumnBlock<Real>;
  using Shared = NothingShared;
  Body body;
  int k_begin;
  int k_end;

  OCEAN_INLINE void operator()(const Block& block, Shared& /*shared*/) const {
    const int end = k_begin + block.piece().end(k_end - k_begin);
    for (int k = k_begin + block.piece().begin(k_end - k_begin); k < end; ++k) {
      block.for_each(Cells{}, k, [&](const typename Block::Site& p) {
        if (p.lanes > 0) body(p);
      });
    }
  }
};

}  // namespace detail

/// Queues the functor's `body(p)` for each node of the extent, on levels [k_begin, k_end).
template <class Real, class Body>
void for_each_point(const char* name, const Strides& strides, const Extent& extent, int k_begin, int k_end,
                    const Body& body) {
  using Loop = detail::PointLoop<Real, Body>;
  for_each_block(name, strides, extent, Loop{body, k_begin, k_end}, best_pieces<Loop>(extent, k_end - k_begin, 1));
}

/// The same for 2-D fields.
template <class Real, class Body>
void for_each_column(const char* name, const Strides& strides, const Extent& extent, const Body& body) {
  for_each_point<Real>(name, strides, extent, 0, 1, body);
}

}  // namespace ocean
