#pragma once

#include <array>
#include <string_view>

namespace ocean {

enum class Phase { startup, setup, compile, first_step, loop, second_loop, output };

inline constexpr std::array<std::string_view, 7> phase_names{"startup", "setup",       "compile", "first_step",
                                                             "loop",    "second_loop", "output"};

/// Divides the time since launch among the phases. Loading kernels counts as `compile`, in whichever phase it happens.
class Phases {
 public:
  /// Waits for the device, and returns the phase that it ends.
  Phase enter(Phase phase);

  /// Runs `work` in another phase, then goes back to the present one.
  template <class Work>
  void within(Phase phase, const Work& work) {
    const Phase before = enter(phase);
    work();
    enter(before);
  }

  /// Runs `work` outside every phase.
  template <class Work>
  void untimed(const Work& work) {
    enter(present_);
    const auto before = seconds_;
    work();
    enter(present_);
    seconds_ = before;
  }

  /// Up to the last change of phase, in the order of `Phase` [s].
  [[nodiscard]] const std::array<double, phase_names.size()>& seconds() const { return seconds_; }
  [[nodiscard]] double seconds(Phase phase) const { return seconds_.at(static_cast<std::size_t>(phase)); }

 private:
  Phase present_ = Phase::startup;
  double entered_at_ = 0;
  double loading_at_entry_ = 0;
  std::array<double, phase_names.size()> seconds_{};
};

}  // namespace ocean
