#include "core/device/runtime.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <functional>
#include <numeric>

#include "core/backend/occupancy.hpp"
#include "core/device/gpu_sharing.hpp"
#include "core/device/host.hpp"
#include "core/environment.hpp"
#include "core/parallel/launcher.hpp"
#include "core/parallel/library.hpp"
#include "core/parallel/session.hpp"
#ifdef _OPENMP
#include <omp.h>
#endif
#ifdef KOKKOS_ENABLE_CUDA
#include "core/device/cuda_check.hpp"
#endif

namespace ocean {
namespace {

struct State {
  RuntimeInfo info;
  int ranks_sharing_memory = 1;
  int multiprocessors = 0;
  int planned_processors = 0;
};

State& state() {
  static State instance;
  return instance;
}

#ifdef KOKKOS_ENABLE_CUDA

__global__ void probe_kernel() {}

void check(cudaError_t status) { check_cuda<DeviceError>(status); }

std::string cuda_version(cudaError_t (*query)(int*)) {
  int version = 0;
  check(query(&version));
  return cuda_version_text(version);
}

void refuse_waste(const std::vector<std::string>& taken) {
  const int idle = gpus_wasted(taken, installed_gpus);
  if (idle == 0) return;
  throw InputError("ranks on " + host_name() + " share a GPU while " + std::to_string(idle) +
                   " of its GPUs would be idle. Let each rank see all of the node's GPUs (unset CUDA_VISIBLE_DEVICES; "
                   "srun --gpu-bind=none) or one of its own. To share on purpose, add --set run.share_gpus=true");
}

/// Meets every failure that Kokkos would answer with an abort.
void take_device(const Communicator& world, const Communicator& node, RuntimeOptions options) {
  RuntimeInfo& info = state().info;
  int visible = 0;
  check(cudaGetDeviceCount(&visible));
  info.gpu = node.rank() % std::max(visible, 1);
  check(cudaSetDevice(info.gpu));
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, probe_kernel));
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, info.gpu));
  info.backend = "CUDA";
  info.device = properties.name;
  state().multiprocessors = properties.multiProcessorCount;
  info.cuda_runtime_version = cuda_version(cudaRuntimeGetVersion);
  info.cuda_driver_version = cuda_version(cudaDriverGetVersion);
  info.device_messages = !options.host_buffers && mpi_is_running() && mpi_is_cuda_aware().value_or(false);

  const std::string uuid(properties.uuid.bytes, sizeof properties.uuid.bytes);
  const std::vector<std::string> taken = node.gather(uuid);
  state().ranks_sharing_memory = static_cast<int>(std::count(taken.begin(), taken.end(), uuid));
  if (!options.share_gpus) world.agree([&] { refuse_waste(taken); });
}

std::size_t free_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total));
  return free;
}

#else

void take_device(const Communicator& /*world*/, const Communicator& node, RuntimeOptions /*options*/) {
#ifdef _OPENMP
  state().info.backend = "OpenMP";
#else
  state().info.backend = Kokkos::DefaultExecutionSpace::name();
#endif
  state().info.device = processor_name();
  state().ranks_sharing_memory = node.size();
}

std::size_t free_bytes() { return available_host_bytes(); }

#endif

/// Unless the user says otherwise, the rank's share of the cores that it may use. Ranks that the launcher has not bound
/// would each start a thread for every core of the node.
int thread_count([[maybe_unused]] const Communicator& node) {
#ifdef _OPENMP
  const std::string mine = allowed_cores();
  const auto shares_a_core = [&](const std::string& others) {
    return std::inner_product(mine.begin(), mine.end(), others.begin(), 0, std::bit_or(), std::bit_and()) != 0;
  };
  const auto sharers = static_cast<int>(std::ranges::count_if(node.gather(mine), shares_a_core));
  // OpenMP counts the cores before it pins this thread to one of them.
  const int share = std::min(omp_get_num_procs() / std::max(sharers, 1), processor_quota() / node.size());
  const int asked = environment_number("OMP_NUM_THREADS");
  return asked > 0 ? asked : std::max(share, 1);
#else
  return 1;
#endif
}

void start_kokkos(int gpu, int threads) {
#if KOKKOS_VERSION >= 30700
  Kokkos::initialize(
      Kokkos::InitializationSettings().set_num_threads(threads).set_device_id(gpu).set_disable_warnings(true));
#else
  Kokkos::initialize(Kokkos::InitArguments(threads, -1, gpu, true));
#endif
}

}  // namespace

Runtime::Runtime(const Communicator& world, RuntimeOptions options) {
  if (const auto launcher = find_launcher(); launcher && launcher->size > 1 && Communicator().size() == 1) {
    throw DeviceError(launcher->name + " started several processes, but MPI sees only one");
  }
  const Communicator node = world.node();
  take_device(world, node, options);
  RuntimeInfo& info = state().info;
  info.threads = thread_count(node);
  start_kokkos(std::max(info.gpu, 0), info.threads);
  info.host = host_name();

  info.kokkos_version = std::to_string(KOKKOS_VERSION / 10000) + "." + std::to_string(KOKKOS_VERSION / 100 % 100) +
                        "." + std::to_string(KOKKOS_VERSION % 100);
}

Runtime::~Runtime() { Kokkos::finalize(); }

const RuntimeInfo& runtime_info() { return state().info; }

int processor_count() {
  if (state().planned_processors > 0) return state().planned_processors;
  return state().info.gpu >= 0 ? state().multiprocessors : state().info.threads;
}

void plan_for_processors(int count) { state().planned_processors = count; }

std::size_t available_device_bytes() { return free_bytes() / static_cast<std::size_t>(state().ranks_sharing_memory); }

}  // namespace ocean
