#pragma once

#include <filesystem>
#include <vector>

#include "drivers/checkpoint/checkpoint.hpp"
#include "drivers/output/storage/storage.hpp"
#include "drivers/output/streams/sampler.hpp"
#include "drivers/output/streams/stream_file.hpp"

namespace ocean {

/// One output file, and the time mean that is on its way there. Calls are collective.
class Stream {
 public:
  Stream(StreamConfig config, std::filesystem::path path, Model& model, Storage& storage, const RunDescription& run);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  /// Removes a new file that never got its name.
  ~Stream();

  [[nodiscard]] const std::string& name() const { return config_.name; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string definition() const { return definition_of(config_, run_->epoch); }

  /// Takes up the mean that the checkpoint holds.
  void restore(const CheckpointReader& checkpoint);
  /// Before the first step. Begins a new file under another name, with the initial state if the simulation starts here
  /// and these are snapshots.
  void prepare(const StreamStart& start, bool starts_simulation);
  /// Once that is written and the first step is certain: gives the new file its name, or cuts back the old one.
  void take_over();

  /// Adds the coming step [s] to a mean, by the trapezoidal rule. It neither waits nor communicates.
  void accumulate(double dt);
  [[nodiscard]] bool is_due(const Clock& before) const {
    return config_.schedule.is_due(before, model_->clock(), run_->epoch);
  }
  void write_record();

  /// Adds its unfinished mean, and has its records flushed before whatever is written next.
  void prepare_checkpoint(OutputState& state);

 private:
  void write_variable(const StreamVariable& variable, Sampler& sampler, double scale);
  [[nodiscard]] std::string saved_name(const std::string& part) const;

  StreamConfig config_;
  std::filesystem::path path_;
  Model* model_;
  Storage* storage_;
  const RunDescription* run_;
  std::vector<Sampler> samplers_;  ///< one for each variable
  OutputFile file_;
  bool is_unnamed_ = false;  ///< whether the file still has its `unfinished_name`
  Count records_ = 0;        ///< up to the present time
  Count records_kept_ = 0;   ///< the file never shows fewer
  double mean_start_ = 0;    ///< [s]
  double mean_weight_ = 0;   ///< the sum of the steps since then [s]
  double weight_due_ = 0;    ///< [s] that the present state is yet to get for the last step
};

}  // namespace ocean
