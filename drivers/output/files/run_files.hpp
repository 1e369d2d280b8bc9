#pragma once

#include <filesystem>
#include <list>
#include <optional>
#include <vector>

#include "drivers/checkpoint/checkpoint.hpp"
#include "drivers/output/files/destination.hpp"
#include "drivers/output/files/folder.hpp"
#include "drivers/output/files/options.hpp"
#include "drivers/setup/plan.hpp"

namespace ocean {

/// The files of one job: it checks and claims the destinations before any work is done, and opens the checkpoint to go
/// on from. Calls are collective, and throw InputError before anything is changed.
class RunFiles {
 public:
  /// `settings_file` may be empty, or the name of a built-in case.
  RunFiles(FileOptions options, const Case& asked, const std::string& settings_file, const Communicator& world);

  [[nodiscard]] const FileOptions& options() const { return options_; }
  [[nodiscard]] const JobSetup& setup() const { return setup_; }
  /// Null for a fresh start.
  [[nodiscard]] const CheckpointReader* checkpoint() const { return checkpoint_ ? &*checkpoint_ : nullptr; }
  /// Only rank 0 has it, and only with `output`.
  [[nodiscard]] OutputFolder& folder() { return folder_.value(); }

  /// Sets the model from the checkpoint, if there is one, and prints what differs from the job that wrote it.
  void resume(Model& model, const Plan& plan) const;

  /// Not collective. Refuses a file of the output folder that is also an input or another destination.
  void check_is_free(const std::filesystem::path& file) const;

 private:
  void claim(const RequestedFile& destination);
  [[nodiscard]] std::string choose_checkpoint() const;

  FileOptions options_;
  Communicator world_;
  JobSetup setup_;
  std::optional<CheckpointReader> checkpoint_;

  // On rank 0.
  std::optional<OutputFolder> folder_;
  std::vector<std::filesystem::path> inputs_;
  std::vector<RequestedFile> destinations_;
  std::list<Claim> claims_;
};

}  // namespace ocean
