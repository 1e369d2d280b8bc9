#include "core/device/nvidia.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

#include <array>

namespace ocean {
namespace {

constexpr const char* cuda_library = "libcuda.so.1";
using Text = std::array<char, 256>;

/// A library whose functions return 0 for success. It stays open.
class Library {
 public:
  explicit Library(const char* name) : handle_(dlopen(name, RTLD_LAZY)) {}

  explicit operator bool() const { return handle_ != nullptr; }

  [[nodiscard]] std::string path() const {
    link_map* map = nullptr;
    return dlinfo(handle_, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : "";
  }

  template <class... Arguments>
  int operator()(const char* function, Arguments... arguments) const {
    void* const address = dlsym(handle_, function);
    return address != nullptr ? reinterpret_cast<int (*)(Arguments...)>(address)(arguments...) : -1;
  }

 private:
  void* handle_;
};

std::optional<int> mig_instances(const Library& nvml, void* gpu) {
  unsigned mode = 0;
  unsigned pending_mode = 0;
  if (nvml("nvmlDeviceGetMigMode", gpu, &mode, &pending_mode) != 0 || mode == 0) return std::nullopt;
  unsigned places = 0;
  nvml("nvmlDeviceGetMaxMigDeviceCount", gpu, &places);
  int instances = 0;
  for (unsigned place = 0; place < places; ++place) {
    void* instance = nullptr;
    if (nvml("nvmlDeviceGetMigDeviceHandleByIndex", gpu, place, &instance) == 0) ++instances;
  }
  return instances;
}

VisibleGpu visible_gpu(const Library& cuda, int ordinal) {
  constexpr int major_attribute = 75;  // CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
  constexpr int minor_attribute = 76;
  int gpu = 0;
  int major = 0;
  int minor = 0;
  Text name{};
  cuda("cuDeviceGet", &gpu, ordinal);
  cuda("cuDeviceGetName", name.data(), static_cast<int>(name.size()), gpu);
  cuda("cuDeviceGetAttribute", &major, major_attribute, gpu);
  cuda("cuDeviceGetAttribute", &minor, minor_attribute, gpu);
  return {name.data(), 10 * major + minor};
}

}  // namespace

InstalledGpus installed_gpus() {
  const Library nvml("libnvidia-ml.so.1");
  if (!nvml || nvml("nvmlInit_v2") != 0) return {};
  Text text{};
  nvml("nvmlSystemGetDriverVersion", text.data(), static_cast<unsigned>(text.size()));
  InstalledGpus node{.driver_release = text.data()};
  unsigned count = 0;
  nvml("nvmlDeviceGetCount_v2", &count);
  for (unsigned index = 0; index < count; ++index) {
    void* gpu = nullptr;
    if (nvml("nvmlDeviceGetHandleByIndex_v2", index, &gpu) != 0) continue;  // another job's
    nvml("nvmlDeviceGetName", gpu, text.data(), static_cast<unsigned>(text.size()));
    node.gpus.push_back({text.data(), mig_instances(nvml, gpu)});
  }
  nvml("nvmlShutdown");
  return node;
}

bool has_cuda_library() { return static_cast<bool>(Library(cuda_library)); }

std::optional<CudaDriver> start_cuda_driver() {
  const Library cuda(cuda_library);
  if (!cuda) return std::nullopt;
  CudaDriver driver{.library = cuda.path(), .status = cuda("cuInit", 0U)};
  cuda("cuDriverGetVersion", &driver.version);
  if (driver.status != CudaDriver::success) {
    const char* error = nullptr;
    cuda("cuGetErrorString", driver.status, &error);
    driver.error = fmt::format("{} (error {})", error != nullptr ? error : "unknown", driver.status);
    return driver;
  }
  int count = 0;
  cuda("cuDeviceGetCount", &count);
  for (int ordinal = 0; ordinal < count; ++ordinal) driver.gpus.push_back(visible_gpu(cuda, ordinal));
  return driver;
}

std::string cuda_version_text(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

}  // namespace ocean
