#include "kernels/dynamics/advection/weno_vector_invariant.hpp"
#include "kernels/dynamics/fused/momentum_kernel.hpp"

namespace ocean {

template void launch_momentum<WenoVectorInvariant<3, 3>>(const MomentumStep<double>&);
template void launch_momentum<WenoVectorInvariant<3, 3>>(const MomentumStep<float>&);
template void launch_momentum<WenoVectorInvariant<5, 5>>(const MomentumStep<double>&);
template void launch_momentum<WenoVectorInvariant<5, 5>>(const MomentumStep<float>&);

}  // namespace ocean
