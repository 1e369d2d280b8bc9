#pragma once

#include <span>
#include <vector>

#include "grids/partition.hpp"

namespace ocean {

inline Range along(const Box& box, Axis axis) { return axis == X ? box.x : box.y; }

/// `box`, with another range along X or Y.
inline Box with_range(Box box, Axis axis, Range range) {
  (axis == X ? box.x : box.y) = range;
  return box;
}

/// The smallest box that holds both. An empty one counts for nothing.
Box hull(const Box& a, const Box& b);

/// The most tiles that so many cells can be cut into.
inline Count most_parts(Count cells) { return std::max<Count>(cells / narrowest_tile, 1); }

std::vector<Box> cells_of(std::span<const Tile> tiles);
Box bounds_of(std::span<const Tile> tiles);

/// By their south-west corners: along `axis`, and within each line across it.
void sort_along(std::span<Tile> tiles, Axis axis);

/// Disjoint boxes that cover the columns of `domain` which `boxes` do not. Throws std::logic_error if those overlap.
std::vector<Box> uncovered(const Box& domain, const std::vector<Box>& boxes);

/// Finds the boxes that touch another, in a time that grows with the logarithm of their number.
class BoxTree {
 public:
  explicit BoxTree(const std::vector<Box>& boxes);

  /// The indices, in rising order, of those that share a column with `box`.
  [[nodiscard]] std::vector<int> overlapping(const Box& box) const;

 private:
  struct Node {
    Box box;     ///< one of those given
    Box bounds;  ///< of this node and all below it
    int index = 0;
  };

  static void arrange(std::span<Node> nodes);
  static void search(std::span<const Node> nodes, const Box& box, std::vector<int>& found);

  std::vector<Node> nodes_;  ///< the root of each subtree lies between its two halves
};

}  // namespace ocean
