#pragma once

#include "kernels/dynamics/momentum.hpp"

namespace ocean {

template <int Order>
struct FluxForm;
struct VectorInvariant;
template <int VorticityOrder, int Order>
struct WenoVectorInvariant;

/// The forms are instantiated in momentum/, a few to a file, so that they compile in parallel.
template <class Form, class Real>
void launch_momentum(const MomentumStep<Real>& step);

}  // namespace ocean
