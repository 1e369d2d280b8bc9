#include "grids/partition/boxes.hpp"

#include <algorithm>
#include <stdexcept>

namespace ocean {
namespace {

bool share_a_column(const Box& a, const Box& b) { return overlap(a.x, b.x).size() > 0 && overlap(a.y, b.y).size() > 0; }

/// Cuts `region` along the median edge of the boxes in it, until each piece is empty or within one box.
void add_uncovered(const Box& region, std::vector<Box> boxes, std::vector<Box>& gaps) {
  std::erase_if(boxes, [&](const Box& box) { return !share_a_column(box, region); });
  if (boxes.empty()) {
    gaps.push_back(region);
    return;
  }
  const bool is_wide = region.x.size() >= region.y.size();
  for (const Axis axis : {is_wide ? X : Y, is_wide ? Y : X}) {
    const Range whole = along(region, axis);
    std::vector<Count> edges;
    for (const Box& box : boxes) {
      for (const Count edge : {along(box, axis).begin, along(box, axis).end}) {
        if (whole.begin < edge && edge < whole.end) edges.push_back(edge);
      }
    }
    if (edges.empty()) continue;
    const auto median = edges.begin() + std::ssize(edges) / 2;
    std::nth_element(edges.begin(), median, edges.end());
    add_uncovered(with_range(region, axis, {whole.begin, *median}), boxes, gaps);
    add_uncovered(with_range(region, axis, {*median, whole.end}), boxes, gaps);
    return;
  }
  if (boxes.size() > 1) throw std::logic_error("tiles overlap");
}

}  // namespace

Box hull(const Box& a, const Box& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  const auto both = [](Range p, Range q) { return Range{std::min(p.begin, q.begin), std::max(p.end, q.end)}; };
  return {both(a.x, b.x), both(a.y, b.y), both(a.z, b.z)};
}

Box bounds_of(std::span<const Tile> tiles) {
  Box bounds;
  for (const Tile& tile : tiles) bounds = hull(bounds, tile.cells);
  return bounds;
}

void sort_along(std::span<Tile> tiles, Axis axis) {
  const auto place = [&](const Tile& tile) {
    return std::pair(along(tile.cells, axis).begin, along(tile.cells, axis == X ? Y : X).begin);
  };
  std::sort(tiles.begin(), tiles.end(), [&](const Tile& a, const Tile& b) { return place(a) < place(b); });
}

std::vector<Box> cells_of(std::span<const Tile> tiles) {
  std::vector<Box> cells;
  cells.reserve(tiles.size());
  for (const Tile& tile : tiles) cells.push_back(tile.cells);
  return cells;
}

std::vector<Box> uncovered(const Box& domain, const std::vector<Box>& boxes) {
  std::vector<Box> gaps;
  add_uncovered(domain, boxes, gaps);
  return gaps;
}

BoxTree::BoxTree(const std::vector<Box>& boxes) {
  for (int n = 0; n < std::ssize(boxes); ++n) {
    if (!boxes[n].empty()) nodes_.push_back({.box = boxes[n], .index = n});
  }
  arrange(nodes_);
}

void BoxTree::arrange(std::span<Node> nodes) {
  if (nodes.empty()) return;
  Box bounds;
  for (const Node& node : nodes) bounds = hull(bounds, node.box);
  const Axis axis = bounds.x.size() >= bounds.y.size() ? X : Y;
  const auto twice_centre = [&](const Node& node) { return along(node.box, axis).begin + along(node.box, axis).end; };
  const std::size_t root = nodes.size() / 2;
  std::nth_element(nodes.begin(), nodes.begin() + static_cast<Count>(root), nodes.end(),
                   [&](const Node& a, const Node& b) { return twice_centre(a) < twice_centre(b); });
  nodes[root].bounds = bounds;
  arrange(nodes.first(root));
  arrange(nodes.subspan(root + 1));
}

void BoxTree::search(std::span<const Node> nodes, const Box& box, std::vector<int>& found) {
  const std::size_t root = nodes.size() / 2;
  if (nodes.empty() || !share_a_column(nodes[root].bounds, box)) return;
  if (share_a_column(nodes[root].box, box)) found.push_back(nodes[root].index);
  search(nodes.first(root), box, found);
  search(nodes.subspan(root + 1), box, found);
}

std::vector<int> BoxTree::overlapping(const Box& box) const {
  std::vector<int> found;
  search(nodes_, box, found);
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace ocean
