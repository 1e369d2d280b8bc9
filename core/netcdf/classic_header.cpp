#include "core/netcdf/classic_header.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>
#include <vector>

#include "core/error.hpp"

namespace ocean::netcdf {
namespace {

/// No number or size in a real header comes near this, and a few such can be added without overflow.
constexpr Count largest = Count{1} << 56;

constexpr Count padded(Count bytes) { return (bytes + 3) / 4 * 4; }

/// Follows the grammar in the NetCDF Users' Guide, "File Format Specifications".
class HeaderReader {
 public:
  explicit HeaderReader(const std::filesystem::path& path) : path_(path), in_(path, std::ios::binary) {}

  ClassicHeader read() {
    require(text(3) == "CDF");
    const Count version = integer(1);
    header_.count_bytes = version == 5 ? 8 : 4;
    header_.records = length();
    for (Count n = list_length(); n > 0; --n) {
      name();
      dimensions_.push_back(length());
    }
    header_.attributes = read_attributes();
    for (Count n = list_length(); n > 0; --n) read_variable(version == 1 ? 4 : 8);
    if (record_variables_ == 1) header_.record_bytes = last_record_variable_bytes_;  // which alone is not padded
    product(header_.records, header_.record_bytes);
    return header_;
  }

 private:
  void read_variable(int offset_bytes) {
    ClassicHeader::Place& place = header_.variables[name()];
    bool has_records = false;
    Count values = 1;
    for (Count n = length(); n > 0; --n) {
      const auto id = static_cast<std::size_t>(length());
      require(id < dimensions_.size());
      has_records = has_records || dimensions_[id] == 0;
      values = product(values, std::max<Count>(dimensions_[id], 1));
    }
    read_attributes();
    place.value_bytes = type_bytes();
    length();  // the size, which overflows in large variables
    place.offset = integer(offset_bytes);

    const Count bytes = product(values, place.value_bytes);
    if (has_records) {
      if (record_variables_++ == 0) header_.fixed_bytes = place.offset;
      header_.record_bytes += padded(bytes);
      require(header_.record_bytes <= largest);
      last_record_variable_bytes_ = bytes;
    } else if (record_variables_ == 0) {
      header_.fixed_bytes = place.offset + bytes;
    }
  }

  std::map<std::string, Range> read_attributes() {
    std::map<std::string, Range> attributes;
    for (Count n = list_length(); n > 0; --n) {
      Range& bytes = attributes[name()];
      const int value_bytes = type_bytes();
      const Count size = length() * value_bytes;
      bytes.begin = in_.tellg();
      bytes.end = bytes.begin + size;
      in_.seekg(padded(size), std::ios::cur);
    }
    return attributes;
  }

  int type_bytes() {
    constexpr std::array sizes{0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    const auto type = static_cast<std::size_t>(integer(4));
    require(type < sizes.size());
    return sizes.at(type);
  }

  Count list_length() {
    integer(4);  // the tag
    return length();
  }
  Count length() { return integer(header_.count_bytes); }

  std::string name() {
    constexpr Count longest = 1024;
    const Count size = length();
    require(size <= longest);
    return text(padded(size)).substr(0, static_cast<std::size_t>(size));
  }

  Count integer(int bytes) {
    std::uint64_t value = 0;
    for (const char byte : text(bytes)) value = value << 8U | static_cast<unsigned char>(byte);
    require(value <= largest);
    return static_cast<Count>(value);
  }

  Count product(Count a, Count b) {
    require(b == 0 || a <= largest / b);
    return a * b;
  }

  std::string text(Count size) {
    std::string bytes(static_cast<std::size_t>(size), '\0');
    require(in_.read(bytes.data(), size).good());
    return bytes;
  }

  void require(bool holds) const {
    if (!holds) throw InputError(fmt::format("{}: the header is truncated or damaged.", path_.string()));
  }

  std::filesystem::path path_;
  std::ifstream in_;
  ClassicHeader header_;
  std::vector<Count> dimensions_;
  int record_variables_ = 0;
  Count last_record_variable_bytes_ = 0;
};

}  // namespace

ClassicHeader ClassicHeader::read(const std::filesystem::path& path) { return HeaderReader(path).read(); }

}  // namespace ocean::netcdf
