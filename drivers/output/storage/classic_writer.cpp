#include "drivers/output/storage/classic_writer.hpp"

#include <endian.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cmath>
#include <cstdint>
#include <system_error>
#include <utility>
#include <vector>

#include "core/error.hpp"

namespace ocean {
namespace {

void require(bool succeeded, const std::filesystem::path& path) {
  if (succeeded) return;
  throw RunError(fmt::format("{}: cannot write: {}.", path.string(), std::generic_category().message(errno)));
}

std::uint32_t big_endian(float value) { return htobe32(std::bit_cast<std::uint32_t>(value)); }
std::uint64_t big_endian(double value) { return htobe64(std::bit_cast<std::uint64_t>(value)); }

template <class Real>
auto encoded(std::span<const double> values) {
  std::vector<decltype(big_endian(Real{}))> words(values.size());
  std::ranges::transform(values, words.begin(), [](double value) {
    return big_endian(static_cast<Real>(std::isnan(value) ? fill_value : value));
  });
  return words;
}

}  // namespace

ClassicWriter::ClassicWriter(std::filesystem::path path)
    : path_(std::move(path)),
      header_(netcdf::ClassicHeader::read(path_)),
      descriptor_(open(path_.c_str(), O_WRONLY | O_CLOEXEC)) {
  require(descriptor_ >= 0, path_);
}

ClassicWriter::~ClassicWriter() { close(descriptor_); }

void ClassicWriter::write(const std::string& variable, Count record, Count first,
                          std::span<const double> values) const {
  const auto& place = header_.variables.at(variable);
  const Count offset = place.offset + record * header_.record_bytes + first * place.value_bytes;
  if (place.value_bytes == sizeof(float)) {
    const auto words = encoded<float>(values);
    write_bytes(offset, std::as_bytes(std::span(words)));
  } else {
    const auto words = encoded<double>(values);
    write_bytes(offset, std::as_bytes(std::span(words)));
  }
}

void ClassicWriter::count_records(Count records) const {
  const std::uint64_t word = htobe64(static_cast<std::uint64_t>(records));
  write_bytes(netcdf::ClassicHeader::record_count_offset,
              std::as_bytes(std::span(&word, 1)).last(static_cast<std::size_t>(header_.count_bytes)));
}

void ClassicWriter::keep_records(Count records) const {
  count_records(records);
  require(ftruncate(descriptor_, header_.file_bytes(records)) == 0, path_);
}

void ClassicWriter::sync() const { require(fdatasync(descriptor_) == 0, path_); }

void ClassicWriter::write_bytes(Count offset, std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), offset);
    require(written > 0, path_);
    offset += written;
    bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

std::filesystem::path unfinished_name(const std::filesystem::path& path) { return path.string() + ".part"; }

void publish(const std::filesystem::path& path) {
  require(std::rename(unfinished_name(path).c_str(), path.c_str()) == 0, path);
  const int folder = open(std::filesystem::absolute(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  require(folder >= 0, path);
  fsync(folder);  // not every file system can
  close(folder);
}

}  // namespace ocean
