#pragma once

#include <span>

#include "core/box.hpp"

namespace ocean {

/// blend = earlier + weight * (later - earlier), in `count` values on the device.
template <class Real>
struct RecordsToBlend {
  Count count = 0;
  const Real* earlier = nullptr;
  const Real* later = nullptr;
  Real weight = 0;
  Real* blend = nullptr;
};

/// Several share a launch.
template <class Real>
void blend_records(std::span<const RecordsToBlend<Real>> all);

}  // namespace ocean
