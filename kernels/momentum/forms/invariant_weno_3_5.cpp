#include "kernels/momentum/momentum_kernel.hpp"
#include "kernels/momentum/weno_vector_invariant.hpp"

namespace ocean {

template void launch_momentum<WenoVectorInvariant<double, 3, 3>>(const MomentumStep<double>&);
template void launch_momentum<WenoVectorInvariant<float, 3, 3>>(const MomentumStep<float>&);
template void launch_momentum<WenoVectorInvariant<double, 5, 5>>(const MomentumStep<double>&);
template void launch_momentum<WenoVectorInvariant<float, 5, 5>>(const MomentumStep<float>&);

}  // namespace ocean
