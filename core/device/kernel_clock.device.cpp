#include "core/device/kernel_clock.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <optional>
#include <utility>
#include "core/backend/queue.hpp"

namespace ocean {
namespace {

struct Clock {
  double load_seconds = 0;
  std::optional<std::vector<KernelTime>> profile;
};

Clock& clock() {
  static Clock instance;
  return instance;
}

double fenced_seconds(const std::function<void()>& work) {
  fence();
  const Kokkos::Timer timer;
  work();
  fence();
  return timer.seconds();
}

}  // namespace

void fence() {
  flush_launches();
  Kokkos::DefaultExecutionSpace().fence();
}

double kernel_load_seconds() { return clock().load_seconds; }

std::vector<KernelTime> profile_kernels(const std::function<void()>& work) {
  clock().profile.emplace();
  work();
  return *std::exchange(clock().profile, std::nullopt);
}

void detail::load_kernel(const std::function<void()>& empty_launch) {
  clock().load_seconds += fenced_seconds(empty_launch);
}

void detail::run_kernel(const char* name, const std::function<void()>& launch) {
  auto& profile = clock().profile;
  if (!profile) return launch();
  auto entry = std::find_if(profile->begin(), profile->end(), [&](const KernelTime& t) { return t.name == name; });
  if (entry == profile->end()) entry = profile->insert(entry, {name});
  entry->launches += 1;
  entry->seconds += fenced_seconds(launch);
}

}  // namespace ocean
