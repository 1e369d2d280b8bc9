#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "drivers/input/columns/sphere.hpp"

namespace ocean {

/// A k-d tree, which finds the nearest of many points on the sphere.
class PointTree {
 public:
  struct Point {
    Vector3 place;
    Count number = 0;
  };

  explicit PointTree(std::vector<Point> points);

  /// Up to `count` points, nearest first. Of two that are as near, the lower number comes first.
  [[nodiscard]] std::vector<Point> nearest(const Vector3& place, std::size_t count = 1) const;

 private:
  std::vector<Point> points_;        ///< each part has its median in the middle
  std::vector<unsigned char> cuts_;  ///< the axis along which that point is the median
};

}  // namespace ocean
