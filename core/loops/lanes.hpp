#pragma once

// The value type of a kernel: one number in a GPU thread, a SIMD vector of neighbours in x on a CPU. Formulas that
// keep to arithmetic, comparisons and the functions here are the same code for both.

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#include "core/backend/instructions.hpp"
#include "core/backend/launch.hpp"
#include "core/inline.hpp"

#if !OCEAN_GPU
#include "core/backend/simd.hpp"
#endif

namespace ocean {

namespace detail {

template <class V>
auto first_lane(V value) {
  if constexpr (std::is_arithmetic_v<V>) {
    return value;
  } else {
    return +value[0];
  }
}

}  // namespace detail

/// The number type of a value.
template <class V>
using Scalar = decltype(detail::first_lane(std::declval<V>()));

template <class V>
// NOLINTNEXTLINE(bugprone-sizeof-expression): 1 on a GPU
inline constexpr int lane_count = sizeof(V) / sizeof(Scalar<V>);

template <class V>
inline constexpr bool is_simd = !std::is_arithmetic_v<V>;

/// What comparing two values gives.
template <class V>
using Mask = decltype(std::declval<V>() < std::declval<V>());

/// Integers whose comparisons can select among values.
template <class V>
using Integers = std::conditional_t<is_simd<V>, Mask<V>, int>;

#if OCEAN_GPU
template <class Real>
using Lanes = Real;
#else
template <class Real>
using Lanes = simd::Vector<Real>;
#endif

template <class V, class A>
OCEAN_INLINE V splat(A value) {
  return value - V{};
}

template <class M, class V>
OCEAN_INLINE V select(M condition, V if_true, V if_false) {
  return condition ? if_true : if_false;
}

template <class M, class V>
OCEAN_INLINE V zero_unless(M condition, V value) {
  return select(condition, value, V{});
}

/// 0, 1, 2 and so on: how far along x each lane lies.
template <class V>
OCEAN_INLINE Integers<V> lane_numbers() {
  Integers<V> numbers{};
  if constexpr (is_simd<V>) {
    for (int lane = 0; lane < lane_count<V>; ++lane) numbers[lane] = lane;
  }
  return numbers;
}

/// True in some lane. It lets a kernel skip work that no lane needs.
template <class M>
OCEAN_INLINE bool any(M condition) {
#if !OCEAN_GPU
  if constexpr (is_simd<M>) {
    return simd::any(condition);
  } else
#endif
    return condition;
}

/// Applies a function of numbers lane by lane. For the rare ones that have no SIMD form.
template <class V, class F>
OCEAN_INLINE V each_lane(V value, F function) {
  if constexpr (is_simd<V>) {
    for (int lane = 0; lane < lane_count<V>; ++lane) value[lane] = function(value[lane]);
    return value;
  } else {
    return function(value);
  }
}

/// a * b + c, rounded once. Any of them may be a plain number.
template <class A, class B, class C>
OCEAN_INLINE auto fma(A a, B b, C c) {
  using V = decltype(a * b + c);
#if !OCEAN_GPU
  if constexpr (is_simd<V>) {
    return simd::fma(splat<V>(a), splat<V>(b), splat<V>(c));
  } else
#endif
  {
    static_assert(std::is_same_v<A, V> && std::is_same_v<B, V> && std::is_same_v<C, V>, "precisions are mixed");
    return std::fma(a, b, c);
  }
}

/// To within an ulp. On a GPU it is 0 for a subnormal value and NaN for an infinite one: the GPU's own calls a function
/// for those, and a thread waits for all its loads wherever it might make a call.
template <class V>
OCEAN_INLINE V sqrt(V value) {
#ifdef __CUDA_ARCH__
  const V inverse = estimate_inverse_root(value);
  const auto refined = [&](V root) { return fma(fma(-root, root, value), V(0.5) * inverse, root); };  // by 20 bits
  const V root = std::is_same_v<V, float> ? refined(value * inverse) : refined(refined(value * inverse));
  return std::abs(value) < std::numeric_limits<V>::min() ? 0 : root;
#else
#if !OCEAN_GPU
  if constexpr (is_simd<V>) {
    return simd::sqrt(value);
  } else
#endif
    return std::sqrt(value);
#endif
}

template <class A, class B>
OCEAN_INLINE auto min(A a, B b) {
  using V = decltype(a + b);
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<V, float>) return fminf(a, b);
#endif
  return select(a < b, splat<V>(a), splat<V>(b));
}

template <class A, class B>
OCEAN_INLINE auto max(A a, B b) {
  using V = decltype(a + b);
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<V, float>) return fmaxf(a, b);
#endif
  return select(a > b, splat<V>(a), splat<V>(b));
}

template <class V>
OCEAN_INLINE V abs(V value) {
  if constexpr (is_simd<V>) {
    return max(value, -value);
  } else {
    return std::abs(value);
  }
}

/// 1 / value to within an ulp, for a value that is neither zero, subnormal nor infinite. A GPU's own division spends
/// most of its time on those cases.
template <class V>
OCEAN_INLINE V reciprocal(V value) {
#ifdef __CUDA_ARCH__
  const V estimate = estimate_reciprocal(value);
  if constexpr (std::is_same_v<V, float>) {
    return estimate;
  } else {
    const V error = fma(-value, estimate, V(1));
    return fma(estimate, fma(error, error, error), estimate);
  }
#else
  return Scalar<V>(1) / value;
#endif
}

template <class V, class Real>
OCEAN_INLINE V load(const Real* from) {
  if constexpr (is_simd<V>) {
    V value;
    std::memcpy(&value, from, sizeof value);
    return value;
  } else {
    return *from;
  }
}

/// For memory that the kernel does not write, so that a GPU may read it ahead of earlier stores.
template <class V, class Real>
OCEAN_INLINE V load_constant(const Real* from) {
#ifdef __CUDA_ARCH__
  return __ldg(from);
#else
  return load<V>(from);
#endif
}

template <class V>
OCEAN_INLINE Integers<V> load_integers(const int* from) {
#if !OCEAN_GPU
  if constexpr (is_simd<V>) {
    return simd::load_integers<Scalar<V>>(from);
  } else
#endif
    return load_constant<int>(from);
}

/// Stores the first `lanes` lanes, which may be none or more than there are.
template <class V, class Real>
OCEAN_INLINE void store(Real* to, V value, int lanes = lane_count<V>) {
  if constexpr (is_simd<V>) {
    if (lanes >= lane_count<V>) [[likely]] {
      std::memcpy(to, &value, sizeof value);
    } else {
      for (int lane = 0; lane < lanes; ++lane) to[lane] = value[lane];
    }
  } else {
#ifdef __CUDA_ARCH__
    store_if(lanes > 0, to, value);
#else
    if (lanes > 0) *to = value;
#endif
  }
}

}  // namespace ocean
