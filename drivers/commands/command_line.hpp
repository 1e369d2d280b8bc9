#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drivers/output/files/options.hpp"
#include "drivers/setup/plan.hpp"

namespace ocean {

enum ExitStatus { done = 0, failed = 1, bad_input = 2, stopped_early = 3 };

enum class Command { run, bench, compare, config, doctor };

/// "KEY=VALUE", and the option that stands for it.
struct Assignment {
  std::string option;
  std::string text;
};

struct Request {
  Command command = Command::run;

  std::string case_name;  ///< or the path of a settings file; may be empty
  std::vector<Assignment> assignments;
  std::vector<std::string> inputs;
  FileOptions files;
  std::optional<double> wall_time;  ///< [s] since launch

  bool reference = false;  ///< `config` prints the reference page
  bool json = false;       ///< `doctor` answers in JSON

  std::vector<std::string> compared;
  double tolerance = 1e-10;
};

/// Empty once it has answered --help or --version. Throws InputError for bad usage.
std::optional<Request> parse_command_line(int argc, const char* const* argv);

/// The request's case, under its options and its input files.
Case read_case(const Request& request);

}  // namespace ocean
