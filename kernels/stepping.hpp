#pragma once

#include "grids/boundaries/condition.hpp"
#include "grids/tile/field_view.hpp"

namespace ocean {

/// One AB2 step or one RK3 stage: next = start + dt * (weight * G + memory_weight * memory).
template <class Real>
struct Stepping {
  enum class Memory {
    tendency,   ///< AB2: it holds the last G, and takes this one
    new_start,  ///< RK3's first stage: it takes the present value
    start,      ///< the later stages start from it
  };

  Real dt = 0;  ///< [s]
  Real weight = 1;
  Real memory_weight = 0;
  Memory memory = Memory::tendency;
};

/// A field in the kernel that steps it.
template <class Real>
struct SteppedField {
  FieldView<Real> now;
  Real* next = nullptr;
  Real* memory = nullptr;
  /// Closures and forcings leave their tendency in `next`, which saves a field. If not, it holds nothing.
  bool next_holds_tendency = false;
  Condition<Real> top;
  const Real* floor_flux = nullptr;  ///< 2-D, positive upward; may be null
};

}  // namespace ocean
