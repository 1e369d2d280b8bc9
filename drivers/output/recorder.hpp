#pragma once

#include <filesystem>
#include <list>
#include <optional>
#include <string>

#include "drivers/checkpoint/folder.hpp"
#include "drivers/checkpoint/stop_request.hpp"
#include "drivers/commands/command_line.hpp"
#include "drivers/output/streams/stream.hpp"
#include "drivers/run/run.hpp"

namespace ocean {

/// Collective. Sets the model from a checkpoint, which must not lie beyond the end of the run.
CheckpointReader restart_model(const std::string& path, const Plan& plan, Model& model, const Communicator& world);

/// Writes a run's streams and checkpoints, and stops it at one when it is asked to.
class Recorder final : public Activity {
 public:
  /// Collective. Restarts the model if that is asked for. Throws InputError before it drops any output.
  Recorder(const Request& request, const Plan& plan, Model& model, const StopRequest& stop, const Communicator& world);

  void between_steps(Run& run) override;
  void finish(Run& run) override;

 private:
  /// On rank 0. Empty for a fresh start.
  [[nodiscard]] std::string choose_checkpoint(const Request& request) const;
  void start(const Request& request);
  void restart(const CheckpointReader& checkpoint, const Request& request);
  /// On rank 0.
  void remove_or_refuse(const std::vector<std::filesystem::path>& files, bool overwrite, const char* advice) const;
  [[nodiscard]] std::vector<SavedField> saved_ledgers() const;
  void checkpoint();

  Model& model_;
  Communicator world_;
  std::filesystem::path path_;
  RunDescription description_;
  std::optional<Schedule> checkpoint_schedule_;
  std::optional<OutputFolder> folder_;  ///< on rank 0
  const StopRequest& stop_;
  Storage storage_;
  std::list<Stream> streams_;
  Clock before_;
  std::optional<Count> saved_step_;
  std::string stop_reason_;
};

}  // namespace ocean
