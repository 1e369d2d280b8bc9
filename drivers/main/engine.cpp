// ocean-sim-engine: what ocean-sim becomes for a run or a benchmark.
#include "drivers/commands/commands.hpp"
#include "drivers/run/simulate.hpp"

int main(int argc, char** argv) {
  using namespace ocean;
  const MpiSession mpi;
  try {
    const auto request = parse_command_line(argc, argv);
    return request ? simulate(*request, mpi.world()) : done;
  } catch (...) {
    return report_failure(mpi);
  }
}
