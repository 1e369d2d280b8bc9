#include "drivers/output/files/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>
#include <utility>

#include "core/error.hpp"
#include "drivers/output/files/destination.hpp"
#include "drivers/output/storage/classic_file.hpp"

namespace ocean {
namespace {

namespace fs = std::filesystem;

const std::string start_marker = ".no_checkpoint_yet";

CheckpointLabel label_of(const fs::path& path) try {
  return CheckpointLabel::read(netcdf::File::open(path));
} catch (const InputError&) {
  return {.is_doubtful = true};
}

bool is_whole(const fs::path& checkpoint) { return checkpoint.extension() == ".nc"; }

}  // namespace

fs::path checkpoint_path(const fs::path& folder, Count step) {
  return folder / fmt::format("checkpoint_{:012}.nc", step);
}

bool has_checkpoint_name(const fs::path& path) {
  std::string name = path.filename().string();
  std::ranges::replace_if(
      name, [](char c) { return c >= '1' && c <= '9'; }, '0');
  const fs::path first = checkpoint_path("", 0);
  return name == first || name == unfinished_name(first);
}

OutputFolder::OutputFolder(fs::path path) : path_(std::move(path)) {
  std::error_code failure;
  is_new_ = fs::create_directories(path_, failure);
  if (!failure && access(path_.c_str(), R_OK | W_OK | X_OK) != 0) failure.assign(errno, std::generic_category());
  if (failure) throw InputError(fmt::format("{}: cannot write output there: {}.", path_.string(), failure.message()));
  descriptor_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  if (is_locked_by_another(descriptor_)) {
    close(descriptor_);
    throw InputError(fmt::format("{}: another run is writing to this folder.", path_.string()));
  }
  for (const fs::path& file : fs::directory_iterator(path_)) {
    if (has_checkpoint_name(file) && is_whole(file)) checkpoints_.push_back({file, label_of(file)});
  }
  std::ranges::sort(checkpoints_, {}, &StoredCheckpoint::path);
}

OutputFolder::~OutputFolder() {
  if (is_cleared_) remove_unfinished_checkpoints();
  if (is_new_) rmdir(path_.c_str());
  close(descriptor_);
}

bool OutputFolder::holds_a_false_start() const { return fs::exists(path_ / start_marker); }

void OutputFolder::note_start() const { std::ofstream(path_ / start_marker).close(); }

void OutputFolder::add_checkpoint(StoredCheckpoint added) {
  std::error_code ignored;  // a file that stays does no harm
  fs::remove(path_ / start_marker, ignored);
  checkpoints_.push_back(std::move(added));

  std::vector<StoredCheckpoint> kept;
  bool has_scheduled = false;
  bool has_sound = false;
  std::ranges::reverse(checkpoints_);
  for (const StoredCheckpoint& stored : checkpoints_) {
    const CheckpointLabel& label = stored.label;
    if (kept.size() < 2 || (label.is_scheduled && !has_scheduled) || (!label.is_doubtful && !has_sound)) {
      kept.insert(kept.begin(), stored);
    } else {
      fs::remove(stored.path, ignored);
    }
    has_scheduled = has_scheduled || label.is_scheduled;
    has_sound = has_sound || !label.is_doubtful;
  }
  checkpoints_ = std::move(kept);
}

void OutputFolder::clear(const std::vector<fs::path>& files) {
  for (const fs::path& file : files) {
    std::error_code failure;
    fs::remove(file, failure);
    if (failure) throw RunError(fmt::format("{}: cannot remove it: {}.", file.string(), failure.message()));
    std::erase_if(checkpoints_, [&](const StoredCheckpoint& stored) { return stored.path == file; });
  }
  remove_unfinished_checkpoints();
  is_cleared_ = true;
}

void OutputFolder::remove_unfinished_checkpoints() const {
  std::error_code ignored;
  for (const fs::path& file : fs::directory_iterator(path_, ignored)) {
    if (has_checkpoint_name(file) && !is_whole(file)) fs::remove(file, ignored);
  }
}

}  // namespace ocean
