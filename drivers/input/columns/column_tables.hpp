#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>

#include "core/box.hpp"

namespace ocean {

/// Keeps something that is costly to find for each column. A source is asked for the same few boxes again and again:
/// for each slab of levels, and for each record. Threads may share it.
template <class Table>
class ColumnTables {
 public:
  /// `make` returns the table of a box that is not kept yet.
  template <class Make>
  std::shared_ptr<const Table> on(Location at, const Box& box, const Make& make) {
    const std::scoped_lock lock(mutex_);
    const Key key{at.x_face, at.y_face, box.x.begin, box.x.end, box.y.begin, box.y.end};
    if (const auto found = tables_.find(key); found != tables_.end()) return found->second;
    if (columns_ > most_columns) {
      tables_.clear();
      columns_ = 0;
    }
    auto table = std::make_shared<const Table>(make());
    columns_ += box.x.size() * box.y.size();
    return tables_[key] = std::move(table);
  }

 private:
  using Key = std::array<Count, 6>;
  static constexpr Count most_columns = Count{1} << 24;

  std::mutex mutex_;
  std::map<Key, std::shared_ptr<const Table>> tables_;
  Count columns_ = 0;
};

}  // namespace ocean
