#pragma once

#include "core/backend/event.hpp"

namespace ocean {

/// The device's mean time over a stretch of its queue that recurs. It never holds the device up: a stretch is timed
/// only if the device has passed the one timed before.
class Stopwatch {
 public:
  void start() {
    if (pending_ && !end_.reached()) return;
    settle();
    begin_.record();
    running_ = true;
  }

  void stop() {
    if (!running_) return;
    end_.record();
    running_ = false;
    pending_ = true;
  }

  /// The mean [s] since the last call, or 0. Waits for the stretch last timed.
  double take_mean() {
    settle();
    const double mean = samples_ > 0 ? seconds_ / samples_ : 0;
    seconds_ = 0;
    samples_ = 0;
    running_ = false;
    return mean;
  }

 private:
  void settle() {
    if (!pending_) return;
    seconds_ += end_.seconds_since(begin_);
    samples_ += 1;
    pending_ = false;
  }

  Event begin_;
  Event end_;
  bool running_ = false;
  bool pending_ = false;
  double seconds_ = 0;
  double samples_ = 0;
};

}  // namespace ocean
