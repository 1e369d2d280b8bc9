#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>

#include "core/box.hpp"

namespace ocean {

/// What a source has worked out for its latest records. Threads may each work on another record at once.
template <class State>
class RecordCache {
 public:
  /// Returns `use(state)`, which has the record's state to itself. The state may be a new one.
  template <class Use>
  auto with(Count record, const Use& use) {
    const std::shared_ptr<Entry> entry = find(record);
    const std::scoped_lock lock(entry->mutex);
    return use(entry->state);
  }

 private:
  /// The two around the present, and those that are read ahead.
  static constexpr std::size_t most_records = 6;

  struct Entry {
    Count record = 0;
    std::mutex mutex;
    State state;
  };

  std::shared_ptr<Entry> find(Count record) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(entries_, record, &Entry::record);
    if (found != entries_.end()) return *found;
    if (entries_.size() == most_records) entries_.pop_front();
    entries_.emplace_back(std::make_shared<Entry>())->record = record;
    return entries_.back();
  }

  std::mutex mutex_;
  std::deque<std::shared_ptr<Entry>> entries_;
};

}  // namespace ocean
