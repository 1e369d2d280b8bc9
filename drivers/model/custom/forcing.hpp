#pragma once

#include <functional>
#include <string>
#include <tuple>
#include <vector>

#include "grids/tile/field_view.hpp"

namespace ocean {

inline constexpr std::size_t most_forcing_inputs = 8;

/// What another project's kernel is given for one tile.
template <class Real>
struct ForcingCall {
  Geometry<Real> geometry;
  Node node = cc;  ///< of the forced field
  FieldView<Real> inputs[most_forcing_inputs];
  View2D<const Real> longitude, latitude;  ///< at the tile's own nodes [degrees]
  double time = 0;                         ///< of the inputs [s]
  View3D<Real> tendency;                   ///< to be added to, in the tile's own wet nodes
};

/// A term that another project adds to the tendency of a velocity component or a tracer.
struct CustomForcing {
  template <class Real>
  using Launch = std::function<void(const ForcingCall<Real>&)>;

  std::string field;
  std::vector<std::string> inputs;  ///< velocity components and tracers
  std::tuple<Launch<double>, Launch<float>> launch;
};

}  // namespace ocean
