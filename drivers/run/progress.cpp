#include "drivers/run/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "core/parallel/launcher.hpp"
#include "drivers/commands/process.hpp"
#include "drivers/run/say.hpp"
#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

int terminal_width() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 100;
}

}  // namespace

// mpirun gives its ranks a terminal even when its own output goes to a log.
Progress::Progress() : is_terminal_(isatty(STDOUT_FILENO) == 1 && !find_launcher()) {}

Progress::~Progress() { end_bar(); }

void Progress::between_steps(Run& run) {
  if (run.world.rank() != 0 || !run.is_checked()) return;
  const Clock& clock = run.model.clock();
  const Mark now{seconds_since_launch(), clock.step, clock.time, run.fraction_done()};
  // A log gets its first lines at once, and then ever fewer, down to one a minute.
  const double pause = is_terminal_ ? 0.1 : std::clamp(lines_shown_ - 5.0, 0.0, 60.0);
  if (run.steps_taken() > 1 && !run.reached_end() && now.seconds - shown_.seconds < pause) return;
  if (run.steps_taken() > 0) show(run, now);
  shown_ = now;
}

void Progress::show(Run& run, const Mark& now) {
  const double elapsed = now.seconds - shown_.seconds;
  const double left = elapsed * (1 - now.fraction) / (now.fraction - shown_.fraction);
  const std::string time = format_duration(now.time);
  const double ms_per_step = 1e3 * elapsed / static_cast<double>(now.step - shown_.step);
  const double speed = run.health().max_speed;
  if (is_terminal_) {
    const std::string status =
        fmt::format("{:3.0f}% {} | {:.3g} ms/step | {} left | {:.3g} m/s | Courant {:.2g}", 100 * now.fraction, time,
                    ms_per_step, format_duration(left), speed, run.courant_number());
    const int width = std::clamp(terminal_width() - 75, 5, 40);
    const std::string filled(static_cast<std::size_t>(now.fraction * width), '#');
    say("\r{:.{}}\033[K", fmt::format("[{:-<{}}] {}", filled, width, status), terminal_width() - 1);
    bar_is_open_ = true;
  } else {
    say("step {:>7} ({:3.0f}%)  time {:>9}  {:8.3f} ms/step  {:>9} left  max speed {:.3g} m/s  Courant {:.2g}\n",
        now.step, 100 * now.fraction, time, ms_per_step, format_duration(left), speed, run.courant_number());
  }
  ++lines_shown_;
}

void Progress::end_bar() {
  if (std::exchange(bar_is_open_, false)) say("\n");
}

}  // namespace ocean
