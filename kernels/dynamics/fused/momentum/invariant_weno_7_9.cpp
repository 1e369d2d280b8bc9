#include "kernels/dynamics/advection/weno_vector_invariant.hpp"
#include "kernels/dynamics/fused/momentum_kernel.hpp"

namespace ocean {

template void launch_momentum<WenoVectorInvariant<7, 7>>(const MomentumStep<double>&);
template void launch_momentum<WenoVectorInvariant<7, 7>>(const MomentumStep<float>&);
template void launch_momentum<WenoVectorInvariant<9, 9>>(const MomentumStep<double>&);
template void launch_momentum<WenoVectorInvariant<9, 9>>(const MomentumStep<float>&);

}  // namespace ocean
