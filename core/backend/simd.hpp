#pragma once

// The compiler's vector types, and the few operations on them that have no operator.

#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "core/inline.hpp"

#if defined(__AVX2__) && defined(__FMA__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#else
#error "ocean-sim needs fused multiply-add: build for x86-64-v3 or later, or for aarch64"
#endif

namespace ocean::simd {

#if defined(__AVX512F__)
inline constexpr int bytes = 64;
#elif defined(__AVX2__)
inline constexpr int bytes = 32;
#else
inline constexpr int bytes = 16;
#endif

using Doubles = double __attribute__((vector_size(bytes)));
using Floats = float __attribute__((vector_size(bytes)));
using DoubleMask = decltype(Doubles{} < Doubles{});
using FloatMask = decltype(Floats{} < Floats{});

template <class Real>
using Vector = std::conditional_t<std::is_same_v<Real, double>, Doubles, Floats>;

// NOLINTBEGIN(portability-simd-intrinsics)
#if defined(__AVX512F__)
OCEAN_INLINE Doubles fma(Doubles a, Doubles b, Doubles c) { return _mm512_fmadd_pd(a, b, c); }
OCEAN_INLINE Floats fma(Floats a, Floats b, Floats c) { return _mm512_fmadd_ps(a, b, c); }
OCEAN_INLINE Doubles sqrt(Doubles a) { return _mm512_maskz_sqrt_pd(0xFF, a); }
OCEAN_INLINE Floats sqrt(Floats a) { return _mm512_maskz_sqrt_ps(0xFFFF, a); }
OCEAN_INLINE bool any(FloatMask a) { return _mm512_test_epi32_mask(__m512i(a), __m512i(a)) != 0; }
OCEAN_INLINE DoubleMask widened(const int* from) {
  return DoubleMask(_mm512_maskz_cvtepi32_epi64(0xFF, _mm256_loadu_epi32(from)));
}
#elif defined(__AVX2__)
OCEAN_INLINE Doubles fma(Doubles a, Doubles b, Doubles c) { return _mm256_fmadd_pd(a, b, c); }
OCEAN_INLINE Floats fma(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }
OCEAN_INLINE Doubles sqrt(Doubles a) { return _mm256_sqrt_pd(a); }
OCEAN_INLINE Floats sqrt(Floats a) { return _mm256_sqrt_ps(a); }
OCEAN_INLINE bool any(FloatMask a) { return _mm256_movemask_ps(__m256(a)) != 0; }
OCEAN_INLINE DoubleMask widened(const int* from) {
  return DoubleMask(_mm256_cvtepi32_epi64(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from))));
}
#else
OCEAN_INLINE Doubles fma(Doubles a, Doubles b, Doubles c) { return vfmaq_f64(c, a, b); }
OCEAN_INLINE Floats fma(Floats a, Floats b, Floats c) { return vfmaq_f32(c, a, b); }
OCEAN_INLINE Doubles sqrt(Doubles a) { return vsqrtq_f64(a); }
OCEAN_INLINE Floats sqrt(Floats a) { return vsqrtq_f32(a); }
OCEAN_INLINE bool any(FloatMask a) { return vmaxvq_u32(uint32x4_t(a)) != 0; }
OCEAN_INLINE DoubleMask widened(const int* from) { return DoubleMask(vmovl_s32(vld1_s32(from))); }
#endif
// NOLINTEND(portability-simd-intrinsics)

OCEAN_INLINE bool any(DoubleMask a) { return any(FloatMask(a)); }

/// One `int` a lane, at the width of Real.
template <class Real>
OCEAN_INLINE auto load_integers(const int* from) {
  if constexpr (std::is_same_v<Real, double>) {
    return widened(from);
  } else {
    FloatMask value;
    std::memcpy(&value, from, sizeof value);
    return value;
  }
}

}  // namespace ocean::simd
