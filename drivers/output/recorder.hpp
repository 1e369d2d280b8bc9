#pragma once

#include <filesystem>
#include <list>
#include <optional>
#include <string>

#include "drivers/checkpoint/pace.hpp"
#include "drivers/checkpoint/stop_request.hpp"
#include "drivers/output/files/run_files.hpp"
#include "drivers/output/files/takeover.hpp"
#include "drivers/output/streams/stream.hpp"
#include "drivers/run/run.hpp"

namespace ocean {

/// Writes a run's streams and checkpoints, and stops it at one when it is asked to. It changes no file that is in the
/// folder until the first step has been taken and checked.
class Recorder final : public Activity {
 public:
  /// Collective. The model must be at the job's start. Throws InputError if the job may not write to the folder.
  Recorder(RunFiles& files, const Plan& plan, Model& model, const StopRequest& stop, const Communicator& world);

  void before_step(double dt) override;
  void between_steps(Run& run) override;
  void finish(Run& run) override;

 private:
  [[nodiscard]] Job describe_job(const Plan& plan) const;
  void decide_on_files(const Job& job);
  void restore(const CheckpointReader& checkpoint);
  void take_over_folder();
  void checkpoint(Run& run, bool is_scheduled);
  void checkpoint_by_wall_time(Run& run);
  /// Collective: the wall time since the job's first step [s], the same on every rank.
  [[nodiscard]] double seconds_of_stepping() const;
  [[nodiscard]] std::vector<SavedField> saved_ledgers() const;

  RunFiles& files_;
  Model& model_;
  Communicator world_;
  const StopRequest& stop_;
  std::filesystem::path path_;
  RunDescription description_;
  std::optional<Schedule> checkpoint_schedule_;
  std::optional<CheckpointPace> pace_;
  Storage storage_;
  std::list<Stream> streams_;
  std::optional<Takeover> takeover_;  ///< until it has been carried out
  Clock before_;
  double first_step_at_ = 0;  ///< [s] since launch
  std::optional<Count> saved_step_;
  std::string stop_reason_;
};

}  // namespace ocean
