#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/netcdf/file.hpp"
#include "drivers/checkpoint/label.hpp"
#include "drivers/checkpoint/saved_field.hpp"
#include "drivers/output/storage/storage.hpp"
#include "drivers/setup/resumed.hpp"

namespace ocean {

/// What the output keeps between steps, such as an unfinished time mean.
struct OutputState {
  std::vector<SavedField> fields;
  std::map<std::string, double> numbers;
};

/// Collective. Starts to write a checkpoint under another name, which `storage` flushes and renames when it is whole.
/// Rank 0 then calls `published`.
void write_checkpoint(const std::filesystem::path& path, Model& model, const OutputState& output,
                      const CheckpointLabel& label, Storage& storage, std::function<void()> published);

/// Calls that read the file are collective, and throw InputError, with its name, if it is damaged or does not fit the
/// model. Only rank 0 reads the header, and each byte of a field is read once.
class CheckpointReader {
 public:
  CheckpointReader(std::filesystem::path path, Writers writers, const Communicator& world);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const CheckpointLabel& label() const { return label_; }

  /// What a plan with these settings must know of it.
  [[nodiscard]] Resumed resumed(const Settings& settings) const;
  /// Sets the model's fields and clock.
  void resume(Model& model) const;
  /// What it holds that the model cannot, such as "the tracer dye" or "Float64".
  [[nodiscard]] std::optional<std::string> find_loss(const Model& model) const;

  [[nodiscard]] std::optional<double> find_number(const std::string& name) const;
  [[nodiscard]] bool holds(const std::string& variable) const;
  void restore(const SavedField& field) const;

 private:
  [[nodiscard]] double number(const std::string& name) const;
  [[nodiscard]] InputError damaged(const std::string& part) const;
  /// On rank 0, for a checkpoint of revision 0091892: the run's dates are only in its streams.
  void take_dates_from_streams();

  std::filesystem::path path_;
  Communicator world_;
  CheckpointLabel label_;
  std::optional<netcdf::File> file_;  ///< on rank 0
  std::optional<ClassicFile> bytes_;  ///< on rank 0, and on every rank that reads without MPI-IO
  std::optional<SharedFile> shared_;
};

}  // namespace ocean
