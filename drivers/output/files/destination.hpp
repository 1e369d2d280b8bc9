#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ocean {

/// A file that is to be written, with the words in which its caller would speak of it.
struct RequestedFile {
  std::filesystem::path path;
  bool overwrite = false;
  std::string given_by;                              ///< such as "--save"
  std::string how_to_overwrite = "add --overwrite";  ///< follows "Choose another name, or"
};

/// Throws InputError unless it can be written without losing a file.
void check_destination(const RequestedFile& destination);

/// Keeps other runs from choosing a destination while this lives, by a lock on a hidden file beside it.
class Claim {
 public:
  /// Throws InputError as `check_destination` does, or if another run has claimed it.
  explicit Claim(const RequestedFile& destination);
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  ~Claim();

 private:
  std::filesystem::path lock_;
  int descriptor_ = -1;
};

/// Whether another process has locked an open file or folder. If none has, this one now does. A file system without
/// locks goes unguarded.
bool is_locked_by_another(int descriptor);

/// Through links, and whether or not the file exists.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Throws InputError if a destination is one of the inputs.
void refuse_if_input(const RequestedFile& destination, const std::vector<std::filesystem::path>& inputs);

}  // namespace ocean
