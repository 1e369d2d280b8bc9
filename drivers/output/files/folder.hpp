#pragma once

#include <filesystem>
#include <vector>

#include "drivers/checkpoint/label.hpp"

namespace ocean {

struct StoredCheckpoint {
  std::filesystem::path path;
  CheckpointLabel label;  ///< empty if the file cannot be read
};

/// The folder of a run's streams and checkpoints, for rank 0 alone. It is locked against other runs while this lives.
class OutputFolder {
 public:
  /// Makes it if need be, and takes it away again if it stays empty. Throws InputError if it cannot be written to, or
  /// if another run is writing there.
  explicit OutputFolder(std::filesystem::path path);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// The whole ones, oldest first.
  [[nodiscard]] const std::vector<StoredCheckpoint>& checkpoints() const { return checkpoints_; }

  /// Whether a run began here and ended before its first checkpoint.
  [[nodiscard]] bool holds_a_false_start() const;
  void note_start() const;
  /// Keeps the two newest, the newest that was scheduled, and the newest that is not doubtful.
  void add_checkpoint(StoredCheckpoint added);

  /// Removes these files, and unfinished checkpoints both now and at the end. Throws RunError if it cannot.
  void clear(const std::vector<std::filesystem::path>& files);

 private:
  void remove_unfinished_checkpoints() const;

  std::filesystem::path path_;
  bool is_new_ = false;
  bool is_cleared_ = false;
  int descriptor_ = -1;
  std::vector<StoredCheckpoint> checkpoints_;
};

std::filesystem::path checkpoint_path(const std::filesystem::path& folder, Count step);
/// Whether a file is named as a checkpoint is, whole or unfinished.
bool has_checkpoint_name(const std::filesystem::path& path);

}  // namespace ocean
