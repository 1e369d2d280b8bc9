#pragma once

#include "core/backend/launch.hpp"
#include "core/backend/occupancy.hpp"
#include "core/loops/point.hpp"
#include "core/loops/region.hpp"

namespace ocean {

/// A block of columns as rows of SIMD vectors, run by one thread. It has the interface of GpuBlock.
/// Rows are rounded out to whole vectors; the surplus lanes hold values that nothing keeps.
template <class RealType, class Shape>
class CpuBlock {
 public:
  using Real = RealType;
  using Value = Lanes<Real>;
  using Site = Point<Value>;

  static constexpr int height = Shape::height;
  /// Of memory that is faster than the rest.
  static constexpr int scratch_bytes = 0;
  static constexpr bool favours_straight_code = false;

 private:
  static constexpr int lanes = lane_count<Value>;
  static constexpr int vectors(int values) { return (values + lanes - 1) / lanes; }

  static constexpr int widest_margin = 8;
  static constexpr int margin_vectors = vectors(widest_margin);
  static constexpr int row_vectors = Shape::width / lanes + 2 * margin_vectors;

 public:
  template <class R, class T = Value>
  class Plane {
   public:
    OCEAN_INLINE T operator()(const Site& p) const { return load<T>(values_ + offset(p)); }
    OCEAN_INLINE void set(const Site& p, T value) { store(values_ + offset(p), value); }

    template <Axis A>
    [[nodiscard]] OCEAN_INLINE T oriented(const Site& p, Mask<Value> forward, int steps, int pivot) const {
      return select(forward, (*this)(shifted<A>(p, steps)), (*this)(shifted<A>(p, pivot - steps)));
    }

   private:
    static_assert(R::west <= widest_margin && R::east <= widest_margin);
    static constexpr int pitch = row_vectors * lanes;
    static OCEAN_INLINE int offset(const Site& p) {
      return (p.y + p.dy + R::south) * pitch + p.x + p.dx + 2 * margin_vectors * lanes;
    }
    // The ends have room for a stencil that starts in a surplus lane.
    alignas(T) Scalar<T> values_[(Shape::height + R::south + R::north) * pitch + 2 * margin_vectors * lanes];
  };

  template <class R, class T = Value>
  class PerSite {
   public:
    OCEAN_INLINE T& operator[](const Site& p) { return values_[p.slot + R::south * row_vectors + margin_vectors]; }

   private:
    T values_[(Shape::height + R::south + R::north) * row_vectors];
  };

  template <class R, class Body>
  OCEAN_INLINE void for_each(R /*region*/, int k, const Body& body) const {
    const int own = vectors(own_.width());
    const int end = vectors(own_.width() + R::east);
    for (int y = -R::south; y < own_.height() + R::north; ++y) {
      const bool skips_own = R::rim_only && y >= 0 && y < own_.height();
      Site row = Site::at(strides_, own_.i_begin, own_.j_begin + y, k);
      row.y = y;
      for (int n = -vectors(R::west); n < end; ++n) {
        if (skips_own && n == 0) n = own;
        if (skips_own && n == end) break;
        Site p = shifted<X>(row, n * lanes);
        p.x = n * lanes, p.dx = 0;
        p.slot = y * row_vectors + n;
        p.lanes = own_.width() - p.x;
        body(p);
      }
    }
  }

  OCEAN_INLINE void barrier() const {}

  /// No thread is idle here.
  template <class Body>
  OCEAN_INLINE void for_each_idle_sector(const Body& /*body*/) const {}

  template <class T, class F>
  OCEAN_INLINE T largest(T lowest, const F& value) const {
    T result = lowest;
    for_each(Cells{}, 0, [&](const Site& p) {
      const auto values = value(p);
      for (int lane = 0; lane < std::min(lanes, p.lanes); ++lane) result = std::max(result, T(values[lane]));
    });
    return result;
  }

  template <class Body>
  OCEAN_INLINE void together(int count, const Body& body) const {
    for (int n = 0; n < count; ++n) body(n);
  }

  [[nodiscard]] OCEAN_INLINE const CpuBlock& unhoisted() const { return *this; }
  [[nodiscard]] OCEAN_INLINE int first_row() const { return own_.j_begin; }

  template <class Body>
  OCEAN_INLINE void once(const Body& body) const {
    body();
  }

  [[nodiscard]] OCEAN_INLINE Piece piece() const { return piece_; }

  static Count count(const Extent& extent) { return Count{along_x(extent)} * along_y(extent); }
  static Count at_once() { return processor_count(); }

  template <class Kernel>
  static void launch(const char* name, const Strides& strides, const Extent& extent, const Kernel& kernel, int pieces) {
    for_each_index(name, count(extent) * pieces,
                   Driver<Kernel>{kernel, strides, extent, along_x(extent), along_y(extent), pieces}, 1);
  }

 private:
  CpuBlock(const Strides& strides, const Extent& own, Piece piece) : strides_(strides), own_(own), piece_(piece) {}

  static int along_x(const Extent& extent) { return (extent.width() + Shape::width - 1) / Shape::width; }
  static int along_y(const Extent& extent) { return (extent.height() + Shape::height - 1) / Shape::height; }

  template <class Kernel>
  struct Driver {
    Kernel kernel;
    Strides strides;
    Extent extent;
    int along_x;
    int along_y;
    int pieces;

    void operator()(Count block) const {
      // Blocks are as even as whole vectors allow.
      const auto cut_x = [&](Count n) {
        return std::min(extent.i_end, extent.i_begin + static_cast<int>(vectors(extent.width()) * n / along_x) * lanes);
      };
      const auto cut_y = [&](Count n) { return extent.j_begin + static_cast<int>(extent.height() * n / along_y); };
      const Count x = block % along_x;
      const Count y = block / along_x % along_y;
      const Piece piece{static_cast<int>(block / along_x / along_y), pieces};
      typename Kernel::Shared shared{};
      kernel(CpuBlock(strides, {cut_x(x), cut_x(x + 1), cut_y(y), cut_y(y + 1)}, piece), shared);
    }
  };

  Strides strides_;
  Extent own_;
  Piece piece_;
};

}  // namespace ocean
