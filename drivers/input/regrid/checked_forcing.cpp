#include "drivers/input/regrid/checked_forcing.hpp"

#include <vector>

namespace ocean {

void CheckedForcing::sample(Count record, const Grid& grid, Location at, const Box& box,
                            std::span<double> values) const {
  const Key key{Count{at.x_face}, Count{at.y_face}, Count{at.z_face}, box.x.begin, box.x.end,
                box.y.begin,      box.y.end,        box.z.begin,      box.z.end};
  {
    const std::scoped_lock lock(mutex_);
    nodes_.try_emplace(key, at, box);
  }
  passed_.with(record, [&](std::set<Key>& passed) {
    values_->sample(record, grid, at, box, values);
    passed.insert(key);
  });
}

void CheckedForcing::require_values(Count record) const {
  file_->require_values(record);
  passed_.with(record, [&](std::set<Key>& passed) {
    std::unique_lock lock(mutex_);
    const auto all_nodes = nodes_;
    lock.unlock();
    for (const auto& [key, nodes] : all_nodes) {
      if (passed.contains(key)) continue;
      std::vector<double> values(nodes.second.size());
      values_->sample(record, grid_, nodes.first, nodes.second, values);
      passed.insert(key);
    }
  });
}

void CheckedForcing::forget_nodes() {
  const std::scoped_lock lock(mutex_);
  nodes_.clear();
}

}  // namespace ocean
