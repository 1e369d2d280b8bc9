#include "kernels/dynamics/advection/vector_invariant.hpp"
#include "kernels/dynamics/fused/momentum_kernel.hpp"

namespace ocean {

template void launch_momentum<VectorInvariant>(const MomentumStep<double>&);
template void launch_momentum<VectorInvariant>(const MomentumStep<float>&);

}  // namespace ocean
