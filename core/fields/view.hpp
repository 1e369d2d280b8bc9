#pragma once

#include <type_traits>

#include "core/box.hpp"
#include "core/inline.hpp"

namespace ocean {

/// A field as a kernel takes it: one pointer, whose type gives its rank (2 or 3) and its place on the C grid. Without a
/// Location it stands for a field at any place. It may be null. Sites are the Points of core/loops, and debug builds
/// check their bounds.
///
/// A 3-D field at ccf holds, on level k, the face above cell k.
template <class T, int Rank, Location... At>
class View {
 public:
  View() = default;
  OCEAN_INLINE explicit View(T* origin) : origin_(origin) {}

  /// A view may become read-only, and may forget its location.
  template <class U, Location... From>
  requires(std::is_convertible_v<U*, T*> &&
           (sizeof...(At) == 0 || std::is_same_v<View<T, Rank, From...>, View>)) OCEAN_INLINE
      View(View<U, Rank, From...> other)  // NOLINT(google-explicit-constructor)
      : origin_(other.data()) {}

  OCEAN_INLINE explicit operator bool() const { return origin_ != nullptr; }
  /// Node (0, 0, 0).
  [[nodiscard]] OCEAN_INLINE T* data() const { return origin_; }

  /// The value at p, of a field that this kernel does not write.
  template <class Site>
  OCEAN_INLINE auto operator()(const Site& p) const {
    return p.template read_constant<Rank>(origin_);
  }

  /// The value at p of a field that it does write; or a load that a GPU must start here, and not after the next
  /// barrier.
  template <class Site>
  [[nodiscard]] OCEAN_INLINE auto fetch(const Site& p) const {
    return p.template read<Rank>(origin_);
  }

  /// The value at p, or 0 if the view is null.
  template <class Site>
  [[nodiscard]] OCEAN_INLINE auto or_zero(const Site& p) const {
    return origin_ != nullptr ? (*this)(p) : typename Site::Value{};
  }

  template <class Site>
  OCEAN_INLINE void set(const Site& p, typename Site::Value value) const {
    p.template write<Rank>(origin_, value);
  }

 private:
  T* origin_ = nullptr;
};

template <class T, Location... At>
using View2D = View<T, 2, At...>;
template <class T, Location... At>
using View3D = View<T, 3, At...>;

/// The components of a horizontal vector, each on its own faces.
template <class T, int Rank>
struct VectorView {
  View<T, Rank, fcc> x;
  View<T, Rank, cfc> y;

  OCEAN_INLINE View<T, Rank> operator[](Axis axis) const { return View<T, Rank>(axis == X ? x.data() : y.data()); }
};

template <class T>
using Vector2D = VectorView<T, 2>;
template <class T>
using Vector3D = VectorView<T, 3>;

}  // namespace ocean
