#include "drivers/input/columns/point_tree.hpp"

#include <algorithm>
#include <utility>

namespace ocean {
namespace {

using Point = PointTree::Point;

unsigned char longest_axis(std::span<const Point> points) {
  Vector3 low = points.front().place;
  Vector3 high = low;
  for (const Point& point : points) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], point.place[axis]);
      high[axis] = std::max(high[axis], point.place[axis]);
    }
  }
  const Vector3 extent = difference(high, low);
  return static_cast<unsigned char>(std::ranges::max_element(extent) - extent.begin());
}

void arrange(std::span<Point> points, std::span<unsigned char> cuts) {
  if (points.size() < 2) return;
  const std::size_t middle = points.size() / 2;
  const unsigned char axis = cuts[middle] = longest_axis(points);
  std::nth_element(points.begin(), points.begin() + std::ssize(points) / 2, points.end(),
                   [axis](const Point& a, const Point& b) { return a.place[axis] < b.place[axis]; });
  arrange(points.first(middle), cuts.first(middle));
  arrange(points.subspan(middle + 1), cuts.subspan(middle + 1));
}

struct Search {
  Vector3 place;
  std::size_t count;
  std::vector<Point> found;

  [[nodiscard]] std::pair<double, Count> rank(const Point& point) const {
    return {squared_chord(point.place, place), point.number};
  }

  void visit(std::span<const Point> points, std::span<const unsigned char> cuts) {
    if (points.empty()) return;
    const std::size_t middle = points.size() / 2;
    const Point& median = points[middle];
    if (found.size() < count || rank(median) < rank(found.back())) {
      if (found.size() == count) found.pop_back();
      found.insert(std::ranges::find_if(found, [&](const Point& other) { return rank(median) < rank(other); }), median);
    }
    const double beyond = place[cuts[middle]] - median.place[cuts[middle]];
    const auto visit_side = [&](bool high) {
      const std::size_t first = high ? middle + 1 : 0;
      const std::size_t size = high ? points.size() - first : middle;
      visit(points.subspan(first, size), cuts.subspan(first, size));
    };
    visit_side(beyond > 0);
    if (found.size() < count || beyond * beyond <= rank(found.back()).first) visit_side(beyond <= 0);
  }
};

}  // namespace

PointTree::PointTree(std::vector<Point> points) : points_(std::move(points)), cuts_(points_.size()) {
  arrange(points_, cuts_);
}

std::vector<Point> PointTree::nearest(const Vector3& place, std::size_t count) const {
  Search search{place, count};
  search.visit(points_, cuts_);
  return search.found;
}

}  // namespace ocean
