#include <Kokkos_Core.hpp>
#include <array>
#include <limits>

#include "core/device/runtime.hpp"
#include "core/loops/lanes.hpp"
#include "core/loops/unrolled.hpp"
#include "core/parallel/launcher.hpp"
#include "drivers/doctor/diagnosis.hpp"
#include "drivers/doctor/doctor.hpp"
#include "grids/halo/halo_exchange.hpp"

namespace ocean {
namespace {

/// The slowest rank's best of a few tries [s].
double seconds_for(const Communicator& world, const std::function<void()>& work) {
  constexpr int tries = 5;
  std::array best{std::numeric_limits<double>::max()};
  for (int attempt = 0; attempt < tries; ++attempt) {
    world.barrier();
    const Kokkos::Timer timer;
    work();
    fence();
    best[0] = std::min(best[0], timer.seconds());
  }
  world.max(best);
  return best[0];
}

double copy_rate(const Communicator& world) {
  constexpr std::size_t values = std::size_t{1} << (on_gpu ? 26 : 23);  // beyond the caches
  const Kokkos::View<double*> from("trial", values);
  const Kokkos::View<double*> to("trial", values);
  return 2.0 * values * sizeof(double) / seconds_for(world, [&] { Kokkos::deep_copy(to, from); });
}

/// Enough independent chains of multiply-adds to fill the pipelines.
template <class Real>
struct MultiplyAdds {
  using V = Lanes<Real>;
  static constexpr int chains = 12;
  static constexpr int length = 2048;

  Real factor;
  Real* results;

  OCEAN_INLINE void operator()(Count index) const {
    V x[chains];
    unrolled<chains>([&](int n) { x[n] = splat<V>(Real(index + n)); });
    for (int step = 0; step < length; ++step) unrolled<chains>([&](int n) { x[n] = fma(x[n], factor, factor); });
    unrolled<chains, 1>([&](int n) { x[0] += x[n]; });
    store(results + index * lane_count<V>, x[0]);
  }
};

template <class Real>
double multiply_add_rate(const Communicator& world) {
  using Kernel = MultiplyAdds<Real>;
  constexpr Count values = Count{1} << (on_gpu ? 22 : 14);
  const DeviceArray<Real> results("trial", values);
  const auto run = [&] { for_each_index("trial", values / lane_count<Lanes<Real>>, Kernel{0.5, results.data()}); };
  return static_cast<double>(values * Kernel::chains * Kernel::length) / seconds_for(world, run);
}

std::string route(const Communicator& world) {
  if (world.size() == 1) return "within one rank";
  if (!on_gpu) return "between ranks";
  return runtime_info().device_messages ? "from GPU to GPU" : "through host memory";
}

void time_halos(const Communicator& world, Trial& trial) {
  constexpr int side = on_gpu ? 768 : 96;
  constexpr int levels = 64;
  constexpr int width = 4;
  const Grid grid{.nx = Count{side} * world.size(), .ny = side, .z_faces = std::vector<double>(levels + 1)};
  const Partition row = make_partition(grid, {world.size(), 1}, nullptr, world);
  const Field<double> field("trial", Layout::of(side, side, levels, width));
  HaloExchange<double> exchange(grid, row, world, {{ccc, false, levels, width}});
  trial.halo_seconds = seconds_for(world, [&] {
    exchange.start(std::array{&field});
    exchange.finish();
  });
  trial.halo_description =
      std::to_string(2 * sizeof(double) * width * side * levels / 1000) + " kB a rank, " + route(world);
}

Trial run_trial(const Communicator& world) {
  const Runtime runtime(world);
  const RuntimeInfo& info = runtime_info();
  Trial trial{info.backend, info.kokkos_version, info.cuda_runtime_version, copy_rate(world)};
  trial.multiply_adds_per_second = {multiply_add_rate<double>(world), multiply_add_rate<float>(world)};
  time_halos(world, trial);
  return trial;
}

}  // namespace

bool examine(const Communicator& world, bool json) {
  Diagnosis diagnosis = diagnose(world.size(), world.node().size());
  try {
    if (!has_problem(diagnosis.verdicts)) diagnosis.trial = run_trial(world);
  } catch (const DeviceError& error) {
    if (world.size() > 1) throw;  // perhaps on this rank alone
    diagnosis.verdicts.push_back(unexplained_failure(error.what()));
  }
  if (world.rank() == 0) print_once_a_node(stdout, written_out(diagnosis, json));
  return !has_problem(diagnosis.verdicts);
}

}  // namespace ocean
