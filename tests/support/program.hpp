#pragma once

#include <string>
#include <vector>

namespace ocean::test {

using Arguments = std::vector<std::string>;

/// What `ocean-sim` did.
struct Outcome {
  int status = 0;
  std::string out;
  std::string errors;

  /// As printed at the end of a run. Throws, with the errors, if there is none.
  [[nodiscard]] std::string state_hash() const;
};

/// Runs the built program as a user would: by itself, or with several ranks under the MPI launcher.
Outcome run_program(const Arguments& arguments, int ranks = 1, const Arguments& environment = {});

Arguments operator+(Arguments first, const Arguments& second);
std::string read_text(const std::string& path);
int occurrences(const std::string& text, const std::string& part);

/// The path of a file in tests/reference/.
std::string reference_file(const std::string& name);

}  // namespace ocean::test
