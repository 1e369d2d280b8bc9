#include "core/parallel/launcher.hpp"

#include <fmt/format.h>

#include <array>
#include <chrono>
#include <thread>

#include "core/environment.hpp"

namespace ocean {
namespace {

struct Signature {
  const char* name;
  const char* marker;
  const char* rank;
  const char* node_rank;
  const char* size;
};

/// An mpirun inside a Slurm job also inherits Slurm's variables, so the first match counts.
constexpr std::array signatures{
    Signature{"Open MPI's mpirun", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_LOCAL_RANK",
              "OMPI_COMM_WORLD_SIZE"},
    Signature{"MPICH's mpiexec", "MPI_LOCALNRANKS", "PMI_RANK", "MPI_LOCALRANKID", "PMI_SIZE"},
    Signature{"srun", "SLURM_STEP_NUM_TASKS", "SLURM_PROCID", "SLURM_LOCALID", "SLURM_STEP_NUM_TASKS"},
    Signature{"a PMI launcher", "PMI_RANK", "PMI_RANK", "PMI_RANK", "PMI_SIZE"},
    Signature{"a PMIx launcher", "PMIX_RANK", "PMIX_RANK", "PMIX_RANK", "PMIX_SIZE"},
};

}  // namespace

std::optional<Launcher> find_launcher() {
  for (const Signature& signature : signatures) {
    if (!environment(signature.marker)) continue;
    return Launcher{signature.name, environment_number(signature.rank), environment_number(signature.node_rank),
                    environment_number(signature.size)};
  }
  return std::nullopt;
}

void print_once_a_node(std::FILE* stream, const std::string& text) {
  if (find_launcher().value_or(Launcher{}).node_rank == 0) return fmt::print(stream, "{}", text);
  std::this_thread::sleep_for(std::chrono::seconds(2));
}

}  // namespace ocean
