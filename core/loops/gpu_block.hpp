#pragma once

#include "core/loops/launch.hpp"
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
  static constexpr int area = row_length<R>*(Shape::height + R::south + R::north);
  template <class R>
  static constexpr int own_sites = R::rim_only ? 0 : area<Cells>;
  template <class R>
  static constexpr int sites = own_sites<R> + area<R> - area<Cells>;
  template <class R>
  static constexpr int slots = (sites<R> + Shape::threads - 1) / Shape::threads;

 public:
  using Real = RealType;
  using Value = Real;
  using Site = Point<Value>;

  /// Code that runs in the same thread never waits on a branch, so a second copy for the common case pays.
  static constexpr bool favours_straight_code = true;

  /// One level of values that the whole block can read after a barrier.
  template <class R>
  class Plane {
   public:
    OCEAN_INLINE Value operator()(const Site& p) const { return values_[offset(p)]; }
    OCEAN_INLINE void set(const Site& p, Value value) { values_[offset(p)] = value; }

    /// The value `steps` along A from p if `forward`, and otherwise `pivot - steps` from p.
    template <Axis A>
    OCEAN_INLINE Value oriented(const Site& p, bool forward, int steps, int pivot) const {
      constexpr int stride = A == X ? 1 : row_length<R>;
      return values_[offset(p) + (forward ? 0 : pivot * stride) + steps * (forward ? stride : -stride)];
    }

   private:
    static OCEAN_INLINE int offset(const Site& p) {
      return p.y * row_length<R> + p.x + (R::south * row_length<R> + R::west);
    }
    Real values_[area<R>];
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
    OCEAN_UNROLL
    for (int slot = 0; slot < slots<R>; ++slot) {
      // A rim alone is dealt from the last thread, which may be spare.
      const int n = slot * Shape::threads + (R::rim_only ? Shape::threads - 1 - thread_ : thread_);
      if ((slot + 1) * Shape::threads <= sites<R> || n < sites<R>) body(site<R>(n, slot, k));
    }
  }

  OCEAN_INLINE void barrier() const { team_.team_barrier(); }

  /// The largest `value(p)` over the block's columns that lie inside the loop's extent. Every thread gets it.
  template <class T, class F>
  OCEAN_INLINE T largest(T lowest, const F& value) const {
    T result = lowest;
    for_each(Cells{}, 0, [&](const Site& p) OCEAN_LAMBDA {
      if (p.lanes > 0) result = max(result, T(value(p)));
    });
    team_.team_reduce(Kokkos::Max<T>(result));
    return result;
  }

  /// Runs `body` in one thread of the block.
  template <class Body>
  OCEAN_INLINE void once(const Body& body) const {
    if (thread_ == 0) body();
  }

  template <class Kernel>
  static void launch(const char* name, const Strides& strides, const Extent& extent, const Kernel& kernel) {
    const int along_x = (extent.width() + Shape::width - 1) / Shape::width;
    const int along_y = (extent.height() + Shape::height - 1) / Shape::height;
    detail::timed_launch(name, Count{along_x} * along_y, [&](Count blocks) {
      Policy policy(std::max(static_cast<int>(blocks), 1), Shape::threads);
      policy.set_scratch_size(0, Kokkos::PerTeam(sizeof(typename Kernel::Shared)));
      detail::light_parallel_for(name, policy, Driver<Kernel>{kernel, strides, extent, blocks > 0 ? along_x : 0});
    });
  }

  template <class Kernel>
  struct Driver {
    Kernel kernel;
    Strides strides;
    Extent extent;
    int along_x;  ///< 0 when the launch only loads the kernel

    __device__ void operator()(const Team& team) const {
      if (along_x == 0) return;
      using Shared = typename Kernel::Shared;
      auto* shared = static_cast<Shared*>(team.team_shmem().get_shmem(sizeof(Shared)));
      __builtin_assume(__isShared(shared));
      const int thread = team.team_rank();
      __builtin_assume(0 <= thread && thread < Shape::threads);
      const int i = extent.i_begin + team.league_rank() % along_x * Shape::width;
      const int j = extent.j_begin + team.league_rank() / along_x * Shape::height;
      kernel(GpuBlock(team, strides, {i, extent.i_end, j, extent.j_end}, thread), *shared);
    }
  };

 private:
  OCEAN_INLINE GpuBlock(const Team& team, const Strides& strides, const Extent& rest, int thread)
      : team_(team), strides_(strides), rest_(rest), thread_(thread) {}

  /// Own columns, then the rows to the south and north, then what is left to the west and east.
  template <class R>
  OCEAN_INLINE Site site(int n, int slot, int k) const {
    constexpr int length = row_length<R>;
    constexpr int in_rows = length * (R::south + R::north);
    constexpr int sides = R::west + R::east > 0 ? R::west + R::east : 1;
    const int in_rim = n - own_sites<R>;
    int x = n % Shape::width;
    int y = n / Shape::width;
    if ((slot + 1) * Shape::threads > own_sites<R> && sites < R >> own_sites<R> && in_rim >= 0) {
      const bool in_row = in_rim < in_rows;
      x = (in_row ? in_rim % length : (in_rim - in_rows) % sides) - R::west;
      y = in_row ? in_rim / length - R::south : (in_rim - in_rows) / sides;
      if (in_row && y >= 0) y += Shape::height;
      if (!in_row && x >= 0) x += Shape::width;
    }
    Site p = Site::at(strides_, rest_.i_begin + x, rest_.j_begin + y, k);
    p.x = x, p.y = y, p.slot = slot;
    p.lanes = p.i < rest_.i_end && p.j < rest_.j_end ? 1 : 0;
    return p;
  }

  const Team& team_;
  Strides strides_;
  Extent rest_;  ///< from this block's corner to the end of the loop's extent
  int thread_;
};

}  // namespace ocean
