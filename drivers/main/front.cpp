// ocean-sim: links no device code, so that it starts on a login node without a GPU driver.
#include "drivers/commands/commands.hpp"
#include "drivers/doctor/doctor.hpp"

int main(int argc, char** argv) try {
  using namespace ocean;
  const auto request = parse_command_line(argc, argv);
  if (!request) return done;
  if (request->command == Command::compare) return compare_files(*request);
  if (request->command == Command::config) return print_config(*request);
  if (!may_start_engine(request->command == Command::doctor, request->json)) return failed;
  hand_over_to_engine(argv);
} catch (...) {
  return ocean::report_failure(ocean::MpiSession());
}
