#include "kernels/momentum/momentum_kernel.hpp"
#include "kernels/momentum/vector_invariant.hpp"

namespace ocean {

template void launch_momentum<VectorInvariant<double>>(const MomentumStep<double>&);
template void launch_momentum<VectorInvariant<float>>(const MomentumStep<float>&);

}  // namespace ocean
