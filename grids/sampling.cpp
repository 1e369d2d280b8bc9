#include "grids/sampling.hpp"

#include "grids/images.hpp"

namespace ocean {
namespace {

/// The runs of consecutive indices that are marked.
std::vector<Range> marked_runs(const std::vector<bool>& marked) {
  std::vector<Range> runs;
  for (std::size_t n = 0; n < marked.size(); ++n) {
    if (!marked[n]) continue;
    const auto index = static_cast<Count>(n);
    if (runs.empty() || runs.back().end != index) runs.push_back({index, index});
    runs.back().end = index + 1;
  }
  return runs;
}

}  // namespace

std::vector<double> sample_with_images(const Source& source, Count record, const Grid& grid, Location at,
                                       const Box& box) {
  const Box nodes = grid.nodes(at);
  std::vector<Original> originals;
  originals.reserve(static_cast<std::size_t>(box.x.size() * box.y.size()));
  std::vector<bool> columns(static_cast<std::size_t>(nodes.x.size()));
  Range rows{nodes.y.end, 0};
  for (Count j = box.y.begin; j < box.y.end; ++j) {
    for (Count i = box.x.begin; i < box.x.end; ++i) {
      Original node = original_node(grid, at, i, j);
      node.i = std::clamp<Count>(node.i, 0, nodes.x.end - 1);
      node.j = std::clamp<Count>(node.j, 0, nodes.y.end - 1);
      columns[static_cast<std::size_t>(node.i)] = true;
      rows = {std::min(rows.begin, node.j), std::max(rows.end, node.j + 1)};
      originals.push_back(node);
    }
  }

  std::vector<double> values(static_cast<std::size_t>(box.size()));
  std::vector<double> sampled;
  for (const Range run : marked_runs(columns)) {
    const Box part{run, rows, box.z};
    sampled.resize(static_cast<std::size_t>(part.size()));
    source.sample(record, grid, at, part, sampled);
    auto value = values.begin();
    for (Count k = box.z.begin; k < box.z.end; ++k) {
      for (const Original& node : originals) {
        if (run.contains(node.i)) {
          const double sign = node.mirrored && at.x_face != at.y_face ? -1 : 1;
          *value = sign * sampled[static_cast<std::size_t>(part.offset(node.i, node.j, k))];
        }
        ++value;
      }
    }
  }
  return values;
}

}  // namespace ocean
