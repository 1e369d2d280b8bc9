#pragma once

#include <string>
#include <vector>

#include "drivers/model/model.hpp"
#include "drivers/settings/settings.hpp"

namespace ocean {

/// What one job of a run was given.
struct JobSetup {
  std::string settings;  ///< as `portable_settings` gives them
  std::string inputs;    ///< as `describe_inputs` gives them
  std::string revision;  ///< of the program. Empty in checkpoints of revision 0091892, as are the inputs
};

/// As TOML, with the defaults for how the work is shared, which changes nothing else in a file.
std::string portable_settings(Settings settings);

/// Such as "time.step was 600 and is 300", for each setting that differs between two files of `to_toml`. One that is
/// left out counts as its default.
std::vector<std::string> differences(const std::string& earlier_toml, const std::string& later_toml);

/// The same for all that can change a run's files: not its length, limits or checkpoints, or how the work is shared.
std::vector<std::string> changes_between(const JobSetup& earlier, const JobSetup& later);

/// Which run a file is of, and how that run came to be what it is.
struct History {
  std::string run_id;   ///< empty in files of revision 0091892
  std::string changes;  ///< a line for each change of the setup at a restart, oldest first

  void add_changes(const Clock& clock, const std::vector<std::string>& made);
};

/// The model time [s] of the first change that is in one history but not in the other. Infinite if there is none.
double parting_time(const History& a, const History& b);

/// The identity of a run that begins with this setup from `origin`, which is any text that stands for its first state.
/// It is derived and not drawn, so that the same command gives the same files.
std::string derive_run_id(const JobSetup& setup, const std::string& origin);

}  // namespace ocean
