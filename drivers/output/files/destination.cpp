#include "drivers/output/files/destination.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "core/error.hpp"

namespace ocean {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code unknown;
  const fs::path found = fs::weakly_canonical(fs::absolute(path), unknown);
  return unknown ? path : found;
}

InputError refusal_of(const RequestedFile& destination, const std::string& reason) {
  InputError error(fmt::format("{} {}: {}.", destination.given_by, destination.path.string(), reason));
  return error;
}

}  // namespace

void check_destination(const RequestedFile& destination) {
  const fs::path& path = destination.path;
  const auto refusal = [&](const std::string& reason) { return refusal_of(destination, reason); };
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!fs::status_known(status)) throw refusal(error.message());
  if (fs::is_directory(status)) throw refusal("it is a folder, but a file's name is needed");
  if (!path.has_filename()) throw refusal("a file's name is needed");
  if (fs::is_other(status)) throw refusal("it is not an ordinary file");
  if (fs::exists(status) && !destination.overwrite)
    throw refusal("the file exists. Choose another name, or " + destination.how_to_overwrite);
  if (fs::exists(status) && access(path.c_str(), W_OK) != 0) throw refusal("the file is read-only");
  const fs::path folder = resolved(path).parent_path();
  if (!fs::is_directory(folder)) throw refusal("its folder does not exist");
  if (access(folder.c_str(), W_OK) != 0) throw refusal("its folder cannot be written to");
}

Claim::Claim(const RequestedFile& destination) {
  check_destination(destination);
  const fs::path path = resolved(destination.path);
  lock_ = path.parent_path() / fmt::format(".{}.lock", path.filename().string());
  descriptor_ = open(lock_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (!is_locked_by_another(descriptor_)) return;
  close(descriptor_);
  throw refusal_of(destination, "another run is going to write it. Choose another name");
}

Claim::~Claim() {
  unlink(lock_.c_str());
  close(descriptor_);
}

bool is_locked_by_another(int descriptor) { return flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; }

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing) || resolved(a) == resolved(b);
}

void refuse_if_input(const RequestedFile& destination, const std::vector<fs::path>& inputs) {
  for (const fs::path& input : inputs) {
    if (!is_same_file(destination.path, input)) continue;
    throw refusal_of(destination, "the run reads this file, so it is never replaced. Write to another place");
  }
}

}  // namespace ocean
