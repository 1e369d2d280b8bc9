#include "drivers/commands/destinations.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace ocean {
namespace {

namespace fs = std::filesystem;

/// `takes_streams` allows the likes of /dev/stdout.
void check(const std::string& option, const fs::path& path, bool overwrite, bool takes_streams) {
  const auto refusal = [&](const char* reason) {
    return InputError(fmt::format("{} {}: {}", option, path.string(), reason));
  };
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!fs::status_known(status)) throw refusal(error.message().c_str());
  if (fs::is_directory(status) || !path.has_filename()) throw refusal("it is a folder, but a file's name is needed.");
  if (fs::is_other(status) && takes_streams) return;
  if (fs::is_other(status)) throw refusal("it is not an ordinary file.");
  if (fs::exists(status) && !overwrite) throw refusal("the file exists. Choose another name, or add --overwrite.");
  if (fs::exists(status) && access(path.c_str(), W_OK) != 0) throw refusal("the file is read-only.");
  const fs::path folder = fs::weakly_canonical(fs::absolute(path)).parent_path();
  if (!fs::is_directory(folder)) throw refusal("its folder does not exist.");
  if (access(folder.c_str(), W_OK) != 0) throw refusal("its folder cannot be written to.");
}

bool is_a_report(const fs::path& path) {
  std::string brace;
  std::string first_key;
  if (fs::is_regular_file(path)) std::ifstream(path) >> brace >> first_key;
  return brace == "{" && first_key == "\"case\":";
}

}  // namespace

void check_destinations(const Request& request) {
  if (!request.save.empty()) check("--save", request.save, request.overwrite, false);
  // Every job of a chain is the same command, so it replaces the report of the one before.
  const bool follows_a_job = !request.restart.empty() && is_a_report(request.report);
  if (!request.report.empty()) check("--report", request.report, request.overwrite || follows_a_job, true);
  if (request.save.empty() || request.report.empty() || fs::is_other(request.report)) return;
  if (fs::weakly_canonical(fs::absolute(request.save)) == fs::weakly_canonical(fs::absolute(request.report))) {
    throw InputError("--save and --report name the same file, " + request.save + ".");
  }
}

}  // namespace ocean
