#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/box.hpp"

namespace ocean::netcdf {

/// Where a file in one of the classic formats keeps its values, which the library does not tell.
struct ClassicHeader {
  struct Place {
    Count offset = 0;  ///< [bytes] of the variable, or of its first record
    int value_bytes = 0;
  };

  /// Throws InputError if the header is not whole.
  static ClassicHeader read(const std::filesystem::path& path);

  static constexpr Count record_count_offset = 4;
  int count_bytes = 4;  ///< of the record count and of every other length
  Count records = 0;
  Count record_bytes = 0;
  Count fixed_bytes = 0;  ///< all that comes before the records
  std::map<std::string, Place> variables;
  std::map<std::string, Range> attributes;  ///< the bytes of each global one

  /// Of a variable's first value in a record, or with record 0 of a variable that has none.
  [[nodiscard]] Place place_of(const std::string& variable, Count record) const {
    const Place& first = variables.at(variable);
    return {first.offset + record * record_bytes, first.value_bytes};
  }
  [[nodiscard]] Count file_bytes(Count with_records) const { return fixed_bytes + with_records * record_bytes; }
};

}  // namespace ocean::netcdf
