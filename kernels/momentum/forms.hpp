#pragma once

#include "kernels/momentum/momentum.hpp"

namespace ocean {

template <class Real, int Order>
struct FluxForm;
template <class Real>
struct VectorInvariant;
template <class Real, int VorticityOrder, int Order>
struct WenoVectorInvariant;

/// The forms are instantiated in forms/, a few to a file, so that they compile in parallel.
template <class Form, class Real>
void launch_momentum(const MomentumStep<Real>& step);

}  // namespace ocean
