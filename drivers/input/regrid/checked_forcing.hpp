#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <utility>

#include "drivers/input/regrid/file_source.hpp"
#include "drivers/input/regrid/record_cache.hpp"

namespace ocean {

/// Forcing from files, whose records can be tried between steps on all the nodes that the model samples. Then a step
/// does not fail half done, or on one rank alone. A record that other threads have read ahead is not sampled again.
class CheckedForcing final : public FileSource {
 public:
  /// `values` has the records of `file`, and throws InputError where they cannot be used.
  CheckedForcing(std::shared_ptr<const FileSource> file, SharedSource values, Grid grid)
      : FileSource(file->series()), file_(std::move(file)), values_(std::move(values)), grid_(std::move(grid)) {}

  void sample(Count record, const Grid& grid, Location at, const Box& box, std::span<double> values) const override;
  /// Also throws what sampling it would, on any of the nodes that a record has been sampled on.
  void require_values(Count record) const override;

  /// The nodes that were sampled so far are not the model's.
  void forget_nodes();

 private:
  using Key = std::array<Count, 9>;

  std::shared_ptr<const FileSource> file_;
  SharedSource values_;
  Grid grid_;
  mutable std::mutex mutex_;  ///< of `nodes_`
  mutable std::map<Key, std::pair<Location, Box>> nodes_;
  mutable RecordCache<std::set<Key>> passed_;
};

}  // namespace ocean
