#pragma once

#include <algorithm>

namespace ocean {

/// When checkpoints come by wall time: often enough that a crash loses little, and so seldom that they take about a
/// hundredth of the run. Times are in seconds since the job's first step.
class CheckpointPace {
 public:
  /// `cost` is a cautious guess of how long the first will take.
  explicit CheckpointPace(double cost) : cost_(cost) {}

  [[nodiscard]] bool is_due(double now) const {
    constexpr double shortest_gap = 10;
    constexpr double usual_gap = 600;
    return now - last_ >= std::max(std::clamp(now / 4, shortest_gap, usual_gap), 100 * cost_);
  }

  /// For any checkpoint.
  void note_written(double now) { last_ = now; }
  /// For one that the run waited for.
  void note_cost(double seconds) { cost_ = seconds; }

 private:
  double cost_;
  double last_ = 0;
};

}  // namespace ocean
