#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "core/parallel/communicator.hpp"
#include "grids/source.hpp"

namespace ocean {

/// Calls `use` for this rank's share of the patches that cover the grid's columns. It does not communicate.
void for_own_patches(const Grid& grid, const Communicator& world, const std::function<void(const Box&)>& use);

/// A value for each column, such as the bottom's height. They are computed a patch at a time, as they are asked for,
/// and kept. Threads may share it.
class PatchedMap final : public Source {
 public:
  /// Sets the values, ordered (y, x), of a small box of columns. One thread calls it at a time.
  using Compute = std::function<void(const Box&, std::span<double>)>;

  PatchedMap(Grid grid, Compute compute) : grid_(std::move(grid)), compute_(std::move(compute)) {}

  void sample(Count record, const Grid& grid, Location at, const Box& box, std::span<double> values) const override;
  [[nodiscard]] bool varies_with_depth() const override { return false; }

  /// Of a column in the domain.
  [[nodiscard]] double operator()(Count i, Count j) const;

 private:
  [[nodiscard]] double value_at(Count i, Count j) const;

  Grid grid_;
  Compute compute_;
  mutable std::mutex mutex_;
  mutable std::map<Count, std::vector<double>> patches_;
  mutable Box last_box_;  ///< the patch that was used last, and its values
  mutable std::span<const double> last_values_;
};

}  // namespace ocean
