#pragma once

#include <cstddef>

namespace ocean {

/// blend = earlier + weight * (later - earlier)
template <class Real>
void blend_records(std::size_t count, const Real* earlier, const Real* later, Real weight, Real* blend);

}  // namespace ocean
