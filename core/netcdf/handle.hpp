#pragma once

#include <fmt/format.h>
#include <netcdf.h>

#include <filesystem>
#include <string_view>
#include <utility>

#include "core/error.hpp"
#include "core/netcdf/deflated.hpp"
#include "core/netcdf/file.hpp"

namespace ocean::netcdf {

/// Owns a NetCDF id. For the sources of this folder only.
class Handle {
 public:
  Handle(std::filesystem::path file_path, bool is_writable) : path(std::move(file_path)), writable(is_writable) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    const Lock lock;
    deflated.close();
    if (id != closed) nc_close(id);
  }

  void check(int status, std::string_view subject) const {
    if (status == NC_NOERR) return;
    const auto message = fmt::format("{}: {}: {}", path.string(), subject, nc_strerror(status));
    if (writable) throw RunError(message);
    throw InputError(message);
  }

  static constexpr int closed = -1;
  std::filesystem::path path;
  bool writable;
  int id = closed;
  DeflatedChunks deflated{absolute(path)};
};

constexpr nc_type external(Type type) {
  if (type == Type::i32) return NC_INT;
  return type == Type::f32 ? NC_FLOAT : NC_DOUBLE;
}

/// The variables of one group, without those of the groups in it.
std::vector<Variable> variables_in(const std::shared_ptr<Handle>& file, int group);

constexpr bool is_number(nc_type type) { return type > NC_NAT && type < NC_STRING && type != NC_CHAR; }

}  // namespace ocean::netcdf
