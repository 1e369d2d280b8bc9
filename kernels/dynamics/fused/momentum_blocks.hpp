#pragma once

// The block of columns that each form of momentum advection is fastest with.

#include "core/loops/block.hpp"
#include "kernels/dynamics/fused/momentum_launch.hpp"

namespace ocean {

/// `is_usual` forms are worth the time that it takes to compile more special cases.
template <class Form, class Real>
struct MomentumBlock;

template <int Order, class Real>
struct MomentumBlock<FluxForm<Order>, Real> {
  static constexpr bool is_usual = false;
  using OnGpu = GpuShape<16, 14, 256, 2, half_width_of(Order)>;  // one spare warp takes the closing faces
};

template <class Real>
struct MomentumBlock<VectorInvariant, Real> {
  static constexpr bool is_usual = false;
  using OnGpu = GpuShape<32, 8, 256, sizeof(Real) == 8 ? 2 : 3, 1>;
};

template <int VorticityOrder, int Order, class Real>
struct MomentumBlock<WenoVectorInvariant<VorticityOrder, Order>, Real> {
  static constexpr bool is_usual = Order == 5;
  static constexpr int halo = half_width_of(VorticityOrder);
  // Small blocks leave each thread more registers, and the block scratch for 2-D metrics.
  using InFloat32 = std::conditional_t<halo <= 3, GpuShape<32, 4, 128, 4, halo>, GpuShape<32, 8, 256, 2, halo>>;
  using OnGpu = std::conditional_t<sizeof(Real) == 8, GpuShape<16, 8, 128, 3, halo>, InFloat32>;
};

}  // namespace ocean
