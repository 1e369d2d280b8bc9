#pragma once

#include <cstdint>

#include "core/inline.hpp"

namespace ocean {

/// The output function of SplitMix64 (Steele, Lea and Flood 2014): each bit in affects every bit out.
OCEAN_INLINE std::uint64_t scrambled(std::uint64_t bits) {
  bits += 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

/// In [0, 1).
OCEAN_INLINE double uniform_noise(std::uint64_t key) { return static_cast<double>(scrambled(key) >> 11U) * 0x1p-53; }

}  // namespace ocean
