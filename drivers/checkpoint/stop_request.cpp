#include "drivers/checkpoint/stop_request.hpp"

#include <array>
#include <atomic>
#include <csignal>

#include "drivers/commands/process.hpp"

namespace ocean {
namespace {

struct StopSignal {
  int number;
  const char* name;
};

constexpr std::array<StopSignal, 7> stop_signals{{{SIGTERM, "SIGTERM"},
                                                  {SIGUSR1, "SIGUSR1"},
                                                  {SIGUSR2, "SIGUSR2"},
                                                  {SIGINT, "SIGINT"},
                                                  {SIGHUP, "SIGHUP"},
                                                  {SIGPIPE, "SIGPIPE"},
                                                  {SIGXCPU, "SIGXCPU"}}};

std::atomic<int> received = 0;  // NOLINT(*-avoid-non-const-global-variables): a handler has no other way out

void note(int signal) {
  received = signal;
  if (signal == SIGINT) static_cast<void>(std::signal(SIGINT, SIG_DFL));
}

}  // namespace

StopRequest::StopRequest(std::optional<double> wall_time) : wall_time_(wall_time) {
  received = 0;
  for (const StopSignal& signal : stop_signals) {
    const auto before = std::signal(signal.number, note);
    handlers_before_.push_back(before);
    if (signal.number == SIGHUP && before == SIG_IGN) static_cast<void>(std::signal(SIGHUP, SIG_IGN));  // as by nohup
  }
  // A limit on file size then makes a write fail, as a full disk does.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

StopRequest::~StopRequest() {
  if (received != 0) return;  // the process is on its way out, and a closed pipe must not change its status
  for (std::size_t n = 0; n < stop_signals.size(); ++n) {
    static_cast<void>(std::signal(stop_signals.at(n).number, handlers_before_[n]));
  }
}

std::optional<std::string> StopRequest::reason(const Communicator& world) const {
  std::array<double, 2> anywhere{static_cast<double>(received), seconds_since_launch()};
  world.max(anywhere);
  for (const StopSignal& signal : stop_signals) {
    if (anywhere[0] == signal.number) return signal.name;
  }
  if (wall_time_ && anywhere[1] >= *wall_time_) return "the wall-time limit";
  return std::nullopt;
}

}  // namespace ocean
