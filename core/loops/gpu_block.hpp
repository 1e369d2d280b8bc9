#pragma once

#include "core/backend/launch.hpp"
#include "core/backend/occupancy.hpp"
#include "core/backend/team.hpp"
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
  /// Kokkos gives a team 48 KB, and keeps a number for each thread; `team_max` takes 32 more.
  static constexpr int scratch_bytes = 48 * 1024 - int{sizeof(double)} * (Shape::threads + 4 + 32);
  /// A thread stalls on every branch and every load that it needs at once, so a second copy for the common case pays.
  static constexpr bool favours_straight_code = true;

  /// One level of values that the whole block can read after a barrier.
  template <class R, class T = Value>
  class Plane {
   public:
    OCEAN_INLINE T operator()(const Site& p) const { return *at(p, site_address(p)); }
    OCEAN_INLINE void set(const Site& p, T value) { *at(p, site_address(p)) = value; }

    /// The value `steps` along A from p if `forward`, and otherwise `pivot - steps` from p.
    template <Axis A>
    OCEAN_INLINE T oriented(const Site& p, bool forward, int steps, int pivot) const {
      constexpr int stride = (A == X ? 1 : pitch) * int{sizeof(T)};
      const int first = register_barrier(site_address(p) + (forward ? 0 : pivot * stride));
      return *at(p, register_barrier(first + steps * register_barrier(forward ? stride : -stride)));
    }

   private:
    static constexpr int pitch = std::max(row_length<R>, Shape::width + 2 * Shape::margin);
    static constexpr int origin = R::south * pitch + R::west;
    /// An address is one register, which all planes of one pitch and type share, and a constant.
    static OCEAN_INLINE int site_address(const Site& p) {
      return register_barrier(scratch_address(p.scratch) + (p.y * pitch + p.x) * int{sizeof(T)});
    }

    OCEAN_INLINE T* at(const Site& p, int address) const {
      char* const shifted = scratch_pointer(address) + (reinterpret_cast<const char*>(values_) - p.scratch);
      return reinterpret_cast<T*>(shifted) + (origin + p.dy * pitch + p.dx);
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
    if constexpr (std::is_same_v<T, int>) {
      return team_max(team_, result);
    } else {
      team_.team_reduce(Kokkos::Max<T>(result));
      return result;
    }
  }

  /// Shares out `body(n)` for n in [0, count) among the block's threads.
  template <class Body>
  OCEAN_INLINE void together(int count, const Body& body) const {
    for (int n = thread_; n < count; n += Shape::threads) body(n);
  }

  /// Lets the threads that have no column of their own call `body(p)` for one column in each 32 bytes of a row.
  template <class Body>
  OCEAN_INLINE void for_each_idle_sector(const Body& body) const {
    constexpr int columns = Shape::width * Shape::height;
    constexpr int step = 32 / sizeof(Real);
    constexpr int idle = Shape::threads - columns;
    if (thread_ < columns) return;
    OCEAN_UNROLL
    for (int first = 0; first < columns; first += idle * step) {
      const int n = min(first + (ocean::hoisting_barrier(thread_) - columns) * step, columns - 1);
      body(Site::at(strides_, i_ + remainder(n, Shape::width), j_ + quotient(n, Shape::width), 0));
    }
  }

  /// The same block behind a `hoisting_barrier`, so that its sites are worked out again and not held in registers.
  [[nodiscard]] OCEAN_INLINE GpuBlock unhoisted() const {
    return {team_, scratch_, strides_, extent_, i_, j_, piece_, ocean::hoisting_barrier(thread_)};
  }

  [[nodiscard]] OCEAN_INLINE int first_row() const { return j_; }

  [[nodiscard]] OCEAN_INLINE Piece piece() const { return piece_; }

  /// Runs `body` in one thread of the block.
  template <class Body>
  OCEAN_INLINE void once(const Body& body) const {
    if (thread_ == 0) body();
  }

  static Count count(const Extent& extent) { return extent.width() > 0 ? Count{along_x(extent)} * along_y(extent) : 0; }
  /// How many blocks the device runs together.
  static Count at_once() { return Count{processor_count()} * Shape::resident; }

  template <class Kernel>
  static void launch(const char* name, const Strides& strides, const Extent& extent, const Kernel& kernel, int pieces) {
    static_assert(sizeof(typename Kernel::Shared) <= scratch_bytes);
    detail::queue_loop(name, Driver<Kernel>{kernel, strides, extent, along_x(extent), along_y(extent), pieces,
                                            static_cast<int>(count(extent)) * pieces});
  }

  template <class Kernel>
  struct Driver {
    using Shared = typename Kernel::Shared;

    Kernel kernel;
    Strides strides;
    Extent extent;
    int along_x, along_y, pieces;
    int count;  ///< of teams

    __device__ void operator()(const Team& team) const {
      if (count == 0) return;
      auto* shared = static_cast<Shared*>(team.team_shmem().get_shmem(sizeof(Shared)));
      __builtin_assume(__isShared(shared));
      // Upper pieces and the last row go first: they are slow, and should not be what the launch ends by waiting for.
      const int row = quotient(team.league_rank(), along_x);
      const int i = first_column(extent) + remainder(team.league_rank(), along_x) * Shape::width;
      const int j =
          extent.j_begin + (remainder(row, along_y) == 0 ? along_y - 1 : remainder(row, along_y) - 1) * Shape::height;
      kernel(GpuBlock(team, reinterpret_cast<const char*>(shared), strides, extent, i, j,
                      {pieces - 1 - quotient(row, along_y), pieces}, team.team_rank()),
             *shared);
    }

    void launch(const char* name, const Kokkos::Cuda& space) const {
      Policy policy(space, std::max(count, 1), Shape::threads);
      policy.set_scratch_size(0, Kokkos::PerTeam(sizeof(Shared)));
      detail::light_parallel_for(name, policy, *this);
    }
  };

 private:
  OCEAN_INLINE GpuBlock(const Team& team, const char* scratch, const Strides& strides, const Extent& extent, int i,
                        int j, Piece piece, int thread)
      : team_(team),
        scratch_(scratch),
        strides_(strides),
        extent_(extent),
        i_(i),
        j_(j),
        piece_(piece),
        thread_(thread) {}

  static int along_x(const Extent& extent) {
    return (extent.i_end - first_column(extent) + Shape::width - 1) / Shape::width;
  }
  static int along_y(const Extent& extent) { return (extent.height() + Shape::height - 1) / Shape::height; }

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
    p.x = x, p.y = y, p.slot = slot, p.scratch = scratch_;
    p.lanes = (Shape::margin > 0 || p.i >= extent_.i_begin) && p.i < extent_.i_end && p.j < extent_.j_end ? 1 : 0;
    return p;
  }

  const Team& team_;
  const char* scratch_;
  Strides strides_;
  Extent extent_;
  int i_, j_;  ///< of the block's corner
  Piece piece_;
  int thread_;
};

}  // namespace ocean
