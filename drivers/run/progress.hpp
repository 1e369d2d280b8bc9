#pragma once

#include "drivers/run/run.hpp"

namespace ocean {

/// Shows how far the run is whenever its state is checked: a bar on a terminal, and plain lines in a log.
class Progress final : public Activity {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() override;

  void between_steps(Run& run) override;
  void finish(Run& /*run*/) override { end_bar(); }

 private:
  /// Where the run stood at some moment.
  struct Mark {
    double seconds = 0;  ///< since launch
    Count step = 0;
    double time = 0;
    double fraction = 0;
  };

  void show(Run& run, const Mark& now);
  void end_bar();

  bool is_terminal_;
  bool bar_is_open_ = false;
  int lines_shown_ = 0;
  Mark shown_;
};

}  // namespace ocean
