#pragma once

// For sources that define a forcing kernel. They link ocean::forcing, and so go through nvcc for a GPU.

#include <utility>

#include "core/loops/block.hpp"
#include "drivers/model/custom/forcing.hpp"
#include "grids/tile/field_values.hpp"

namespace ocean {

/// Where a forcing is evaluated: at one node on a GPU, and at a SIMD vector of neighbours in x on a CPU.
template <class V>
class Place {
 public:
  using Real = Scalar<V>;

  OCEAN_INLINE Place(const ForcingCall<Real>& call, const Point<V>& point) : call_(call), point_(point) {}

  /// The nth of the inputs that the forcing names, at the same indices and not interpolated. It is 0 in land.
  [[nodiscard]] OCEAN_INLINE V input(int n) const {
    return value_at(call_.inputs[n], Land<Real>(call_.geometry), point_);
  }
  /// [degrees]
  [[nodiscard]] OCEAN_INLINE V longitude() const { return call_.longitude(point_); }
  [[nodiscard]] OCEAN_INLINE V latitude() const { return call_.latitude(point_); }
  /// The level's height at rest [m], negative in the ocean.
  [[nodiscard]] OCEAN_INLINE Real z() const { return call_.geometry.levels.z(point_.k); }
  /// [s]
  [[nodiscard]] OCEAN_INLINE double time() const { return call_.time; }

 private:
  const ForcingCall<Real>& call_;
  const Point<V>& point_;
};

namespace detail {

template <class Real, class Term>
struct AddTerm {
  ForcingCall<Real> call;
  Term term;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    if (!any(Land<Real>(call.geometry).wet(call.node, p))) return;
    call.tendency.set(p, call.tendency.fetch(p) + term(Place<V>(call, p)));
  }
};

template <class Term>
struct LaunchTerm {
  Term term;

  template <class Real>
  void operator()(const ForcingCall<Real>& call) const {
    const Geometry<Real>& geometry = call.geometry;
    for_each_point<Real>("custom forcing", geometry.strides, geometry.cells, 0, geometry.nz,
                         AddTerm<Real, Term>{call, term});
  }
};

}  // namespace detail

/// Adds `term(place)` [field s-1] to the field's tendency. The term is a struct of plain values, with a call operator
/// that is a template in V and marked OCEAN_INLINE.
template <class Term>
CustomForcing make_forcing(std::string field, std::vector<std::string> inputs, const Term& term) {
  const detail::LaunchTerm<Term> launch{term};
  return {std::move(field), std::move(inputs), {launch, launch}};
}

}  // namespace ocean
