#include "drivers/output/storage/classic_file.hpp"

#include <endian.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cerrno>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <system_error>
#include <utility>
#include <vector>

#include "core/error.hpp"

namespace ocean {
namespace {

std::string failure(const std::filesystem::path& path, const char* action) {
  return fmt::format("{}: cannot {}: {}.", path.string(), action, std::generic_category().message(errno));
}

/// Between the host's order and big-endian, either way.
std::uint32_t reordered(std::uint32_t word) { return htobe32(word); }
std::uint64_t reordered(std::uint64_t word) { return htobe64(word); }

template <class Real, class Word>
void encode_as(std::span<const double> values, std::byte* bytes) {
  for (const double value : values) {
    const Word word = reordered(std::bit_cast<Word>(static_cast<Real>(std::isnan(value) ? fill_value : value)));
    std::memcpy(bytes, &word, sizeof word);
    bytes += sizeof word;
  }
}

template <class Real, class Word>
void decode_as(const std::byte* bytes, std::span<double> values) {
  for (double& value : values) {
    Word word = 0;
    std::memcpy(&word, bytes, sizeof word);
    value = std::bit_cast<Real>(reordered(word));
    bytes += sizeof word;
  }
}

}  // namespace

netcdf::Format classic_format_for(const Box& cells) {
  const Count most_nodes = (cells.x.size() + 1) * (cells.y.size() + 1) * (cells.z.size() + 1);
  const bool fits = most_nodes * Count{sizeof(double)} < (Count{1} << 32) - 4;
  return fits ? netcdf::Format::classic_64bit_offset : netcdf::Format::classic_64bit_data;
}

void encode(std::span<const double> values, std::span<std::byte> bytes) {
  if (bytes.size() == values.size_bytes()) return encode_as<double, std::uint64_t>(values, bytes.data());
  encode_as<float, std::uint32_t>(values, bytes.data());
}

void decode(std::span<const std::byte> bytes, std::span<double> values) {
  if (bytes.size() == values.size_bytes()) return decode_as<double, std::uint64_t>(bytes.data(), values);
  decode_as<float, std::uint32_t>(bytes.data(), values);
}

ClassicFile::ClassicFile(std::filesystem::path path, Access access)
    : path_(std::move(path)),
      access_(access),
      header_(netcdf::ClassicHeader::read(path_)),
      descriptor_(open(path_.c_str(), (access == Access::read ? O_RDONLY : O_RDWR) | O_CLOEXEC)) {
  require(descriptor_ >= 0);
}

ClassicFile::~ClassicFile() { close(descriptor_); }

void ClassicFile::read(std::span<const Range> runs, std::span<std::byte> bytes) const {
  for (Range run : runs) {
    while (run.size() > 0) {
      errno = ENODATA;  // if the file ends here
      const ssize_t found = pread(descriptor_, bytes.data(), static_cast<std::size_t>(run.size()), run.begin);
      require(found > 0);
      run.begin += found;
      bytes = bytes.subspan(static_cast<std::size_t>(found));
    }
  }
}

double ClassicFile::value(const std::string& variable, Count record, Count index) const {
  const auto [offset, size] =
      header_.variables.contains(variable) ? header_.place_of(variable, record) : netcdf::ClassicHeader::Place{};
  if (size != sizeof(float) && size != sizeof(double)) {
    throw InputError(fmt::format("{} is damaged: it has no real variable {}.", path_.string(), variable));
  }
  std::array<std::byte, sizeof(double)> bytes{};
  read(std::array{Range{offset + index * size, offset + (index + 1) * size}}, bytes);
  double found = 0;
  decode(std::span(bytes).first(static_cast<std::size_t>(size)), {&found, 1});
  return found;
}

std::string ClassicFile::text(const std::string& attribute) const {
  const auto found = header_.attributes.find(attribute);
  if (found == header_.attributes.end()) return "";
  std::string text(static_cast<std::size_t>(found->second.size()), '\0');
  read({&found->second, 1}, std::as_writable_bytes(std::span(text)));
  return text.substr(0, text.find('\0'));
}

void ClassicFile::write(const std::string& variable, Count record, Count first, std::span<const double> values) const {
  const auto [offset, size] = header_.place_of(variable, record);
  std::vector<std::byte> bytes(values.size() * static_cast<std::size_t>(size));
  encode(values, bytes);
  write_bytes(offset + first * size, bytes);
}

bool ClassicFile::replace_text(const std::string& attribute, std::string text) const {
  const auto found = header_.attributes.find(attribute);
  if (found == header_.attributes.end() || found->second.size() < std::ssize(text)) return false;
  text.resize(static_cast<std::size_t>(found->second.size()), '\0');
  write_bytes(found->second.begin, std::as_bytes(std::span(text)));
  return true;
}

void ClassicFile::reserve(Range bytes) const {
  // Not every file system can, and posix_fallocate would then write to each block.
  require(fallocate(descriptor_, 0, bytes.begin, bytes.size()) == 0 ||
          (errno != ENOSPC && errno != EDQUOT && errno != EFBIG));
}

void ClassicFile::count_records(Count records) const {
  const std::uint64_t word = reordered(static_cast<std::uint64_t>(records));
  write_bytes(netcdf::ClassicHeader::record_count_offset,
              std::as_bytes(std::span(&word, 1)).last(static_cast<std::size_t>(header_.count_bytes)));
}

void ClassicFile::keep_records(Count records) const {
  count_records(records);
  require(ftruncate(descriptor_, header_.file_bytes(records)) == 0);
}

void ClassicFile::sync() const { require(fdatasync(descriptor_) == 0); }

void ClassicFile::write_bytes(Count offset, std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), offset);
    require(written > 0);
    offset += written;
    bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void ClassicFile::require(bool succeeded) const {
  if (succeeded) return;
  if (access_ == Access::read) throw InputError(failure(path_, "read"));
  throw RunError(failure(path_, "write"));
}

std::filesystem::path unfinished_name(const std::filesystem::path& path) { return path.string() + ".part"; }

void publish(const std::filesystem::path& unfinished, const std::filesystem::path& path) {
  if (std::rename(unfinished.c_str(), path.c_str()) != 0) throw RunError(failure(path, "write"));
  const int folder = open(std::filesystem::absolute(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  fsync(folder);  // not every file system can
  close(folder);
}

}  // namespace ocean
