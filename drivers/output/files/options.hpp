#pragma once

#include <string>

namespace ocean {

/// The files that a run is asked to write and to go on from. Any name may be empty.
struct FileOptions {
  std::string output;   ///< the folder of streams and checkpoints
  std::string restart;  ///< a checkpoint, or "latest"
  std::string save;
  std::string report;
  bool overwrite = false;

  [[nodiscard]] bool restarts_from_latest() const { return restart == "latest"; }
};

}  // namespace ocean
