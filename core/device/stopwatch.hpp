#pragma once

#include "core/device/queue.hpp"

namespace ocean {

/// Adds up the device's time over a stretch of its queue that recurs, without holding the device up. While the host is
/// ahead of the stretch last timed, further ones are not timed but taken to last as long.
class Stopwatch {
 public:
  template <class Work>
  void time(const Work& queue_work) {
    if (repeats_ > 0 && !end_.reached()) {
      ++repeats_;
      return queue_work();
    }
    settled_seconds_ = seconds();
    repeats_ = 0;
    begin_.place();
    queue_work();
    end_.place();
    repeats_ = 1;
  }

  /// Waits for the stretch last timed.
  [[nodiscard]] double seconds() const {
    return settled_seconds_ + (repeats_ > 0 ? repeats_ * end_.seconds_since(begin_) : 0);
  }

 private:
  Mark begin_;
  Mark end_;
  int repeats_ = 0;
  double settled_seconds_ = 0;
};

}  // namespace ocean
