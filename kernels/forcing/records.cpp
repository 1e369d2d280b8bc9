#include "kernels/forcing/records.hpp"

#include "core/loops/lanes.hpp"

namespace ocean {
namespace {

/// A thread takes one value of each, and loads them all before it stores any.
template <class Real>
struct Blend {
  static constexpr std::size_t most = on_gpu ? 8 : 1;
  RecordsToBlend<Real> parts[most];

  OCEAN_INLINE void operator()(Count n) const {
    Real values[most];
    OCEAN_UNROLL
    for (std::size_t m = 0; m < most; ++m) {
      const RecordsToBlend<Real>& p = parts[m];
      values[m] = n < p.count ? fma(p.weight, p.later[n] - p.earlier[n], p.earlier[n]) : 0;
    }
    OCEAN_UNROLL
    for (std::size_t m = 0; m < most; ++m) {
      if (n < parts[m].count) parts[m].blend[n] = values[m];
    }
  }
};

}  // namespace

template <class Real>
void blend_records(std::span<const RecordsToBlend<Real>> all) {
  while (!all.empty()) {
    Blend<Real> kernel{};
    const auto some = all.first(std::min(all.size(), Blend<Real>::most));
    std::copy(some.begin(), some.end(), kernel.parts);
    Count longest = 0;
    for (const RecordsToBlend<Real>& part : some) longest = std::max(longest, part.count);
    for_each_index("blend records", longest, kernel);
    all = all.subspan(some.size());
  }
}

template void blend_records(std::span<const RecordsToBlend<double>>);
template void blend_records(std::span<const RecordsToBlend<float>>);

}  // namespace ocean
