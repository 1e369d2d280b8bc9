#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/parallel/communicator.hpp"

namespace ocean {

/// While one exists, the signals that would end the process and can be foreseen, such as SIGTERM and SIGHUP, ask for a
/// stop instead. A second SIGINT ends it.
class StopRequest {
 public:
  /// `wall_time` [s] counts from the launch.
  explicit StopRequest(std::optional<double> wall_time);
  StopRequest(const StopRequest&) = delete;
  StopRequest& operator=(const StopRequest&) = delete;
  ~StopRequest();

  /// Collective: why any rank should stop, such as "SIGTERM".
  [[nodiscard]] std::optional<std::string> reason(const Communicator& world) const;

 private:
  std::optional<double> wall_time_;
  std::vector<void (*)(int)> handlers_before_;
};

}  // namespace ocean
