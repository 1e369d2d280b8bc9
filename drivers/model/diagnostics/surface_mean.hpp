#pragma once

#include <functional>

#include "drivers/model/ocean.hpp"
#include "kernels/diagnostics/row_sums.hpp"

namespace ocean {

/// The mean of a 2-D field over the sea's area, with the same bits on any partition.
template <class Real>
class SurfaceMean {
 public:
  using FieldOn = std::function<View2D<const Real>(const TileFields<Real>&)>;

  explicit SurfaceMean(const Ocean<Real>& ocean) : ocean_(ocean) {}

  /// Collective, and waits for the device.
  double operator()(const FieldOn& field);

 private:
  /// Of 1, where the field is null.
  double integral(const FieldOn& field);

  const Ocean<Real>& ocean_;
  double area_ = 0;  ///< [m2]; 0 until it is first needed
  DeviceArray<double> columns_;
  DeviceArray<RowSum> rows_;
};

}  // namespace ocean
