#pragma once

#include "grids/boundaries/condition.hpp"
#include "grids/tile/field_view.hpp"

namespace ocean {

/// It decides what a field's history holds: the previous tendency, or the state at the start of the step.
enum class StageKind {
  adams_bashforth,    ///< the history holds the previous tendency, and takes this one
  first_runge_kutta,  ///< the history takes the present value
  later_runge_kutta,  ///< the stage starts from the history
};

/// One AB2 step or one RK3 stage: next = start + dt * (weight * tendency + history_weight * history).
template <class Real>
struct Stepping {
  Real dt = 0;  ///< [s]
  Real weight = 1;
  Real history_weight = 0;
  StageKind kind = StageKind::adams_bashforth;
};

/// What a stage writes of a tracer or a velocity component, and what acts on it besides the fused kernel's own terms.
template <class Real>
struct SteppedField {
  View3D<Real> next;
  View3D<Real> history;
  Tendency<Real> closures_and_forcing;  ///< may share the memory of `next`
  Condition<Real> top;
  View2D<const Real> bottom_flux;  ///< positive upward; may be null
};

}  // namespace ocean
