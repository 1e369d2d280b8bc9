#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "drivers/doctor/facts.hpp"
#include "drivers/doctor/verdicts.hpp"

namespace ocean {

/// What the engine measured on a node that fits. Times are the slowest rank's.
struct Trial {
  std::string backend;
  std::string kokkos_version;
  std::string cuda_runtime_version;
  double copy_bytes_per_second = 0;                  ///< read and written
  std::array<double, 2> multiply_adds_per_second{};  ///< in Float64 and Float32
  std::string halo_description;                      ///< what was exchanged, and by which route
  double halo_seconds = 0;
};

struct Diagnosis {
  Facts facts;
  std::vector<Verdict> verdicts;
  std::optional<Trial> trial;
};

/// Of this build on this node, without a trial.
Diagnosis diagnose(std::optional<int> mpi_ranks = {}, int ranks_on_node = 1);

/// In a few lines, or as JSON.
std::string written_out(const Diagnosis& diagnosis, bool json);

/// Only the problems and their remedies, for a run that cannot start.
std::string problems_as_text(const Diagnosis& diagnosis);

}  // namespace ocean
