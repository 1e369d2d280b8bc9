#include "drivers/output/files/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

#include "core/scramble.hpp"

namespace ocean {
namespace {

namespace fs = std::filesystem;

std::uint64_t fingerprint(const fs::path& path, std::uintmax_t most_blocks) {
  std::error_code missing;  // the plan reports that
  const std::uintmax_t size = fs::file_size(path, missing);
  if (missing) return 0;
  std::array<char, 4096> block{};
  const std::uintmax_t stride = std::max<std::uintmax_t>(size / most_blocks, block.size());
  std::ifstream file(path, std::ios::binary);
  std::uint64_t hash = size;
  for (std::uintmax_t offset = 0; offset < size; offset += stride) {
    file.seekg(static_cast<std::streamoff>(offset)).read(block.data(), block.size());
    for (const char byte : block) hash = scrambled(hash ^ static_cast<unsigned char>(byte));
  }
  return hash;
}

}  // namespace

std::vector<fs::path> files_read_by(const Case& asked) {
  std::set<fs::path> paths;
  for (const fs::path& path : input_paths(asked.settings)) paths.insert(absolute(path).lexically_normal());
  for (const netcdf::File& file : asked.inputs) paths.insert(absolute(file.path()).lexically_normal());
  return {paths.begin(), paths.end()};
}

std::string describe_inputs(const Case& asked) {
  const std::vector<fs::path> paths = files_read_by(asked);
  if (paths.empty()) return "none";
  std::uint64_t sum = 0;
  for (const fs::path& path : paths) sum += fingerprint(path, std::max<std::size_t>(1024 / paths.size(), 2));
  std::vector<std::string> names;
  names.reserve(asked.inputs.size());
  for (const netcdf::File& file : asked.inputs) names.push_back(file.path().filename());
  std::string listed = names.empty() ? "data" : to_toml(names);
  if (!names.empty() && paths.size() > names.size()) listed += fmt::format(" and {} more", paths.size() - names.size());
  return fmt::format("{} with the fingerprint {:016x}", listed, sum);
}

}  // namespace ocean
