#include "kernels/forcing/records.hpp"

#include "core/loops/lanes.hpp"

namespace ocean {
namespace {

template <class Real>
struct Blend {
  const Real* earlier;
  const Real* later;
  Real weight;
  Real* blend;

  OCEAN_INLINE void operator()(Count n) const { blend[n] = fma(weight, later[n] - earlier[n], earlier[n]); }
};

}  // namespace

template <class Real>
void blend_records(std::size_t count, const Real* earlier, const Real* later, Real weight, Real* blend) {
  for_each_index("blend records", static_cast<Count>(count), Blend<Real>{earlier, later, weight, blend});
}

template void blend_records(std::size_t, const double*, const double*, double, double*);
template void blend_records(std::size_t, const float*, const float*, float, float*);

}  // namespace ocean
