#include "drivers/commands/process.hpp"

#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "core/environment.hpp"
#include "drivers/commands/command_line.hpp"
#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

constexpr const char* launch_variable = "OCEAN_SIM_LAUNCH_TIME";

double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

/// Before `main` a process only loads its libraries, which takes about as long as the processor time it has used.
const double launch_time = parse_number(environment(launch_variable).value_or(""))
                               .value_or(now() - static_cast<double>(std::clock()) / CLOCKS_PER_SEC);

}  // namespace

int report_failure(const MpiSession& mpi) {
  const auto fail = [&](const char* message, ExitStatus status) {
    static_cast<void>(std::fflush(stdout));
    return mpi.fail(fmt::format("ocean-sim: {}", message), status);
  };
  try {
    throw;
  } catch (const InputError& error) {
    return fail(error.what(), bad_input);
  } catch (const std::bad_alloc&) {
    return fail("the host ran out of memory.", failed);
  } catch (const std::exception& error) {
    return fail(error.what(), failed);
  }
}

void hand_over_to_engine(char** argv) {
  const auto engine = std::filesystem::read_symlink("/proc/self/exe").replace_filename("ocean-sim-engine");
  setenv(launch_variable, fmt::format("{}", launch_time).c_str(), 1);
  // Idle threads that spin would slow runs that share their cores many times over. OpenMP reads this as it loads.
  setenv("GOMP_SPINCOUNT", "2000", 0);
  execv(engine.c_str(), argv);
  throw std::system_error(errno, std::generic_category(), "cannot start " + engine.string());
}

double seconds_since_launch() { return now() - launch_time; }

}  // namespace ocean
