#include "drivers/doctor/diagnosis.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <nlohmann/json.hpp>

namespace ocean {
namespace {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

const char* severity_word(const Verdict& verdict) {
  return verdict.severity == Verdict::Severity::problem ? "problem" : "warning";
}

std::string verdict_text(const Verdict& verdict) {
  return fmt::format("{}: {}\n  {}\n", severity_word(verdict), verdict.finding, verdict.remedy);
}

/// "4 x NVIDIA GH200 (sm_90)"
std::string tally(const std::vector<std::string>& names) {
  std::map<std::string, int> counts;
  for (const std::string& name : names) ++counts[name];
  std::vector<std::string> groups;
  groups.reserve(counts.size());
  for (const auto& [name, count] : counts) groups.push_back(fmt::format("{} x {}", count, name));
  return names.empty() ? "none" : fmt::format("{}", fmt::join(groups, ", "));
}

std::vector<std::string> installed_names(const Facts& facts) {
  std::vector<std::string> names;
  names.reserve(facts.installed.gpus.size());
  for (const InstalledGpu& gpu : facts.installed.gpus) {
    names.push_back(gpu.mig_instances ? fmt::format("{} (MIG, {} instances)", gpu.name, *gpu.mig_instances) : gpu.name);
  }
  return names;
}

std::vector<std::string> visible_names(const Facts& facts) {
  std::vector<std::string> names;
  for (const VisibleGpu& gpu : facts.driver.value_or(CudaDriver{}).gpus) {
    names.push_back(fmt::format("{} (sm_{})", gpu.name, gpu.capability));
  }
  return names;
}

std::string driver_text(const Facts& facts) {
  if (!facts.driver || facts.driver->version == 0) return "none";
  const std::string& release = facts.installed.driver_release;
  return fmt::format("{}, for CUDA up to {}", release.empty() ? facts.driver->library : release,
                     cuda_version_text(facts.driver->version));
}

std::string mpi_text(const MpiFacts& mpi) {
  std::string text = mpi.library;
  if (mpi.cuda_aware) {
    text += *mpi.cuda_aware ? ", CUDA-aware" : ", not CUDA-aware";
  } else {
    text += ", CUDA-awareness unknown until it runs on two ranks";
  }
  if (mpi.launcher && mpi.ranks) text += fmt::format("; ranks: {}, from {}", *mpi.ranks, mpi.launcher->name);
  return text;
}

std::string as_text(const Diagnosis& diagnosis) {
  const auto& [facts, verdicts, trial] = diagnosis;
  std::string text;
  const auto line = [&](const char* subject, const std::string& what) {
    text += fmt::format("{:9}{}\n", subject, what);
  };
  line("Node", fmt::format("{}, {}", facts.host, facts.processor));
  line("Build", fmt::format("{} ({}), {}", facts.cpu_architecture, facts.cpu_option,
                            facts.cuda ? fmt::format("CUDA {} for sm_{}", cuda_version_text(facts.cuda->toolkit),
                                                     facts.cuda->capability)
                                       : "CPU only"));
  line("GPUs", tally(installed_names(facts)) + (facts.cuda ? "; visible: " + tally(visible_names(facts)) : ""));
  if (facts.cuda) line("Driver", driver_text(facts));
  line("MPI", mpi_text(facts.mpi));
  line("NetCDF", fmt::format("{}, {} NetCDF-4, {}", facts.netcdf.version, facts.netcdf.netcdf4 ? "with" : "without",
                             facts.netcdf.parallel ? "parallel" : "serial"));
  if (trial) {
    const std::string cuda = trial->cuda_runtime_version.empty() ? "" : " " + trial->cuda_runtime_version;
    line("Runtime", fmt::format("Kokkos {} on {}{}", trial->kokkos_version, trial->backend, cuda));
    line("Copy", fmt::format("{:.0f} GB/s", trial->copy_bytes_per_second / 1e9));
    const auto [f64, f32] = trial->multiply_adds_per_second;
    line("FMA", fmt::format("{:.0f} G/s in Float64, {:.0f} G/s in Float32", f64 / 1e9, f32 / 1e9));
    line("Halos", fmt::format("{:.3f} ms for {}", trial->halo_seconds * 1e3, trial->halo_description));
  }
  text += '\n';
  for (const Verdict& verdict : verdicts) text += verdict_text(verdict);
  return text + (has_problem(verdicts) ? "This build cannot run here.\n" : "This build fits this node.\n");
}

std::string as_json(const Diagnosis& diagnosis) {
  const auto& [facts, verdicts, trial] = diagnosis;
  Json json{
      {"fits", !has_problem(verdicts)},
      {"verdicts", Json::array()},
      {"host", facts.host},
      {"processor", facts.processor},
      {"cpu_option", facts.cpu_option},
      {"cpu_architecture", facts.cpu_architecture},
      {"cuda_toolkit", facts.cuda ? Json(cuda_version_text(facts.cuda->toolkit)) : Json()},
      {"gpu_architecture", facts.cuda ? Json(fmt::format("sm_{}", facts.cuda->capability)) : Json()},
      {"driver_release", facts.installed.driver_release},
      {"driver_cuda", facts.driver ? Json(cuda_version_text(facts.driver->version)) : Json()},
      {"installed_gpus", installed_names(facts)},
      {"visible_gpus", visible_names(facts)},
      {"mpi",
       {{"library", facts.mpi.library},
        {"cuda_aware", or_null(facts.mpi.cuda_aware)},
        {"launcher", facts.mpi.launcher ? Json(facts.mpi.launcher->name) : Json()},
        {"ranks", or_null(facts.mpi.ranks)}}},
      {"netcdf",
       {{"version", facts.netcdf.version}, {"netcdf4", facts.netcdf.netcdf4}, {"parallel", facts.netcdf.parallel}}},
      {"trial", nullptr},
  };
  for (const Verdict& verdict : verdicts) {
    json["verdicts"].push_back({{"id", verdict.id},
                                {"severity", severity_word(verdict)},
                                {"finding", verdict.finding},
                                {"remedy", verdict.remedy}});
  }
  if (trial) {
    json["trial"] = {{"backend", trial->backend},
                     {"kokkos", trial->kokkos_version},
                     {"cuda_runtime", trial->cuda_runtime_version},
                     {"copy_bytes_per_second", trial->copy_bytes_per_second},
                     {"multiply_adds_per_second",
                      {{"f64", trial->multiply_adds_per_second[0]}, {"f32", trial->multiply_adds_per_second[1]}}},
                     {"halo", trial->halo_description},
                     {"halo_seconds", trial->halo_seconds}};
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

Diagnosis diagnose(std::optional<int> mpi_ranks, int ranks_on_node) {
  const Facts facts = gather_facts(mpi_ranks, ranks_on_node);
  return {facts, judge(facts)};
}

std::string written_out(const Diagnosis& diagnosis, bool json) {
  return json ? as_json(diagnosis) : as_text(diagnosis);
}

std::string problems_as_text(const Diagnosis& diagnosis) {
  std::string text = fmt::format("ocean-sim: this build cannot run on {}\n", diagnosis.facts.host);
  for (const Verdict& verdict : diagnosis.verdicts) {
    if (verdict.severity == Verdict::Severity::problem) text += verdict_text(verdict);
  }
  text.pop_back();
  return text;
}

}  // namespace ocean
