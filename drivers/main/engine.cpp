// ocean-sim-engine: what ocean-sim becomes for a run or a benchmark.
#include "core/device/runtime.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/doctor/doctor.hpp"
#include "drivers/run/simulate.hpp"

int main(int argc, char** argv) {
  using namespace ocean;
  const MpiSession mpi;
  try {
    const auto request = parse_command_line(argc, argv);
    if (request && request->command == Command::doctor) return examine(mpi.world(), request->json) ? done : failed;
    return request ? simulate(*request, mpi.world()) : done;
  } catch (const DeviceError& error) {
    return mpi.fail(explain_failed_start(error.what(), mpi.world().size()), failed);
  } catch (...) {
    return report_failure(mpi);
  }
}
