#pragma once

#include "core/backend/launch.hpp"
#include "core/fields/layout.hpp"
#include "core/loops/point.hpp"
#include "core/loops/region.hpp"

namespace ocean {

/// A block of columns as a team of threads. The sites of a region are dealt to the threads in a fixed order, own
/// columns first, so a thread meets the same sites on every level and can keep their values in registers.
template <class RealType, class Shape>
class GpuBlock {
  using Policy = Kokkos::TeamPolicy<Kokkos::LaunchBounds<Shape::threads, Shape::resident>>;
  using Team = typename Policy::member_type;

  template <class R>
  static constexpr int row_length = Shape::width + R::west + R::east;

  template <class R>
  static constexpr int own_sites = R::rim_only ? 0 : Shape::width* Shape::height;
  template <class R>
  static constexpr int rim_row_length = R::needs_corners ? row_length<R> : Shape::width;
  template <class R>
  static constexpr int sites = own_sites<R> +
                               rim_row_length<R>*(R::south + R::north) + Shape::height*(R::west + R::east);
  template <class R>
  static constexpr int slots = (sites<R> + Shape::threads - 1) / Shape::threads;

 public:
  using Real = RealType;
  using Value = Real;
  using Site = Point<Value>;

  static constexpr int height = Shape::height;
  /// Kokkos gives a team 48 KB, and keeps a number for each thread.
  static constexpr int scratch_bytes = 48 * 1024 - int{sizeof(double)} * (Shape::threads + 4);
  /// A thread stalls on every branch and every load that it needs at once, so a second copy for the common case pays.
  static constexpr bool favours_straight_code = true;

  /// One level of values that the whole block can read after a barrier.
  template <class R, class T = Value>
  class Plane {
   public:
    OCEAN_INLINE T operator()(const Site& p) const { return *at(values_, p, site_bytes(p)); }
    OCEAN_INLINE void set(const Site& p, T value) { *at(values_, p, site_bytes(p)) = value; }

    /// The value `steps` along A from p if `forward`, and otherwise `pivot - steps` from p.
    template <Axis A>
    OCEAN_INLINE T oriented(const Site& p, bool forward, int steps, int pivot) const {
      constexpr int stride = (A == X ? 1 : pitch) * int{sizeof(T)};
      const int first = site_bytes(p) + (forward ? 0 : pivot * stride);
      return *at(values_, p, first + steps * register_barrier(forward ? stride : -stride));
    }

   private:
    static constexpr int pitch = std::max(row_length<R>, Shape::width + 2 * Shape::margin);
    static constexpr int origin = R::south * pitch + R::west;
    static OCEAN_INLINE int site_bytes(const Site& p) { return register_barrier((p.y * pitch + p.x) * int{sizeof(T)}); }

    /// In bytes, so that an address is one register, which all planes share, and a constant.
    template <class U>
    static OCEAN_INLINE U* at(U* values, const Site& p, int bytes) {
      using Byte = std::conditional_t<std::is_const_v<U>, const char, char>;
      return reinterpret_cast<U*>(reinterpret_cast<Byte*>(values) + bytes) + (origin + p.dy * pitch + p.dx);
    }

    T values_[pitch * (Shape::height + R::south + R::north)];
  };

  /// A T for each site of a region. It may be used from a loop over that region, or over its `Cells`.
  template <class R, class T = Value>
  class PerSite {
   public:
    OCEAN_INLINE T& operator[](const Site& p) { return values_[p.slot]; }

   private:
    T values_[slots<R>];
  };

  template <class R, class Body>
  OCEAN_INLINE void for_each(R /*region*/, int k, const Body& body) const {
#ifdef __CUDA_ARCH__
    __builtin_assume(0 <= thread_ && thread_ < Shape::threads);
#endif
    OCEAN_UNROLL
    for (int slot = 0; slot < slots<R>; ++slot) {
      // A rim alone is dealt from the last thread, which may be spare.
      const int n = slot * Shape::threads + (R::rim_only ? Shape::threads - 1 - thread_ : thread_);
      if ((slot + 1) * Shape::threads <= sites<R> || n < sites<R>) body(site<R>(n, slot, k));
    }
  }

  OCEAN_INLINE void barrier() const { team_barrier(team_); }

  /// The largest `value(p)` over the block's columns that lie inside the loop's extent. Every thread gets it.
  template <class T, class F>
  OCEAN_INLINE T largest(T lowest, const F& value) const {
    T result = lowest;
    for_each(Cells{}, 0, [&](const Site& p) {
      if (p.lanes > 0) result = max(result, T(value(p)));
    });
    team_.team_reduce(Kokkos::Max<T>(result));
    return result;
  }

  /// Shares out `body(n)` for n in [0, count) among the block's threads.
  template <class Body>
  OCEAN_INLINE void together(int count, const Body& body) const {
    for (int n = thread_; n < count; n += Shape::threads) body(n);
  }

  /// The same block behind a `hoisting_barrier`, so that its sites are worked out again and not held in registers.
  [[nodiscard]] OCEAN_INLINE GpuBlock unhoisted() const {
    return {team_, strides_, extent_, i_, j_, ocean::hoisting_barrier(thread_)};
  }

  [[nodiscard]] OCEAN_INLINE int first_row() const { return j_; }

  /// Runs `body` in one thread of the block.
  template <class Body>
  OCEAN_INLINE void once(const Body& body) const {
    if (thread_ == 0) body();
  }

  template <class Kernel>
  static void launch(const char* name, const Strides& strides, const Extent& extent, const Kernel& kernel) {
    static_assert(sizeof(typename Kernel::Shared) <= scratch_bytes);
    const int along_x = (extent.i_end - first_column(extent) + Shape::width - 1) / Shape::width;
    const int along_y = (extent.height() + Shape::height - 1) / Shape::height;
    detail::timed_launch(name, extent.width() > 0 ? Count{along_x} * along_y : 0, [&](Count blocks) {
      Policy policy(std::max(static_cast<int>(blocks), 1), Shape::threads);
      policy.set_scratch_size(0, Kokkos::PerTeam(sizeof(typename Kernel::Shared)));
      detail::light_parallel_for(name, policy,
                                 Driver<Kernel>{kernel, strides, extent, blocks > 0 ? along_x : 0, along_y});
    });
  }

  template <class Kernel>
  struct Driver {
    Kernel kernel;
    Strides strides;
    Extent extent;
    int along_x;  ///< 0 when the launch only loads the kernel
    int along_y;

    __device__ void operator()(const Team& team) const {
      if (along_x == 0) return;
      using Shared = typename Kernel::Shared;
      auto* shared = static_cast<Shared*>(team.team_shmem().get_shmem(sizeof(Shared)));
      __builtin_assume(__isShared(shared));
      // The last row goes first: beside a wall it is slow, and should not be what the launch ends by waiting for.
      const int row = team.league_rank() / along_x;
      const int i = first_column(extent) + team.league_rank() % along_x * Shape::width;
      const int j = extent.j_begin + (row == 0 ? along_y - 1 : row - 1) * Shape::height;
      kernel(GpuBlock(team, strides, extent, i, j, team.team_rank()), *shared);
    }
  };

 private:
  OCEAN_INLINE GpuBlock(const Team& team, const Strides& strides, const Extent& extent, int i, int j, int thread)
      : team_(team), strides_(strides), extent_(extent), i_(i), j_(j), thread_(thread) {}

  /// Blocks without margins start on a cache line, and leave out the columns before the extent.
  static OCEAN_INLINE int first_column(const Extent& extent) {
    return Shape::margin == 0 ? extent.i_begin & -Layout::row_alignment : extent.i_begin;
  }

  static OCEAN_INLINE int quotient(unsigned a, unsigned b) { return static_cast<int>(a / b); }
  static OCEAN_INLINE int remainder(unsigned a, unsigned b) { return static_cast<int>(a % b); }

  /// Own columns, then the rows to the south and north, then what is left to the west and east.
  template <class R>
  OCEAN_INLINE Site site(int n, int slot, int k) const {
    constexpr int length = rim_row_length<R>;
    constexpr int in_rows = length * (R::south + R::north);
    constexpr int sides = R::west + R::east > 0 ? R::west + R::east : 1;
    const int in_rim = n - own_sites<R>;
    int x = remainder(n, Shape::width);
    int y = quotient(n, Shape::width);
    if ((slot + 1) * Shape::threads > own_sites<R> && sites < R >> own_sites<R> && (R::rim_only || in_rim >= 0)) {
      const bool in_row = in_rim < in_rows;
      x = in_row ? remainder(in_rim, length) - (R::needs_corners ? R::west : 0)
                 : remainder(in_rim - in_rows, sides) - R::west;
      y = in_row ? quotient(in_rim, length) - R::south : quotient(in_rim - in_rows, sides);
      if (in_row && y >= 0) y += Shape::height;
      if (!in_row && x >= 0) x += Shape::width;
    }
    Site p = Site::at(strides_, i_ + x, j_ + y, k);
    p.x = x, p.y = y, p.slot = slot;
    p.lanes = (Shape::margin > 0 || p.i >= extent_.i_begin) && p.i < extent_.i_end && p.j < extent_.j_end ? 1 : 0;
    return p;
  }

  const Team& team_;
  Strides strides_;
  Extent extent_;
  int i_, j_;  ///< of the block's corner
  int thread_;
};

}  // namespace ocean
