#include "kernels/momentum/momentum_kernel.hpp"
#include "kernels/momentum/weno_vector_invariant.hpp"

namespace ocean {

template void launch_momentum<WenoVectorInvariant<double, 7, 7>>(const MomentumStep<double>&);
template void launch_momentum<WenoVectorInvariant<float, 7, 7>>(const MomentumStep<float>&);
template void launch_momentum<WenoVectorInvariant<double, 9, 9>>(const MomentumStep<double>&);
template void launch_momentum<WenoVectorInvariant<float, 9, 9>>(const MomentumStep<float>&);

}  // namespace ocean
