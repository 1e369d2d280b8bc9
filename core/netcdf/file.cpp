#include "core/netcdf/file.hpp"

#include <array>
#include <cstring>

#include "core/netcdf/handle.hpp"

namespace ocean::netcdf {
namespace {

/// The least space that a classic file's header and values take, by the format's specification.
class ClassicSize {
 public:
  ClassicSize(const Handle& file, int format) : file_(file), word_(format == NC_FORMAT_64BIT_DATA ? 8 : 4) {
    int dimensions = 0;
    int variables = 0;
    check(nc_inq(file.id, &dimensions, &variables, nullptr, nullptr));
    bytes = 4 + word_ + 2 * (4 + word_);  // the magic number, the record count and the heads of two lists
    for (int id = 0; id < dimensions; ++id) {
      check(nc_inq_dimname(file.id, id, name_.data()));
      bytes += name_bytes() + word_;
    }
    add_attributes(NC_GLOBAL);
    for (int id = 0; id < variables; ++id) add_variable(id, format == NC_FORMAT_CLASSIC ? 4 : 8);
  }

  std::size_t bytes = 0;

 private:
  void add_attributes(int variable) {
    int count = 0;
    check(nc_inq_varnatts(file_.id, variable, &count));
    bytes += 4 + word_;
    for (int n = 0; n < count; ++n) {
      nc_type type = NC_NAT;
      std::size_t length = 0;
      check(nc_inq_attname(file_.id, variable, n, name_.data()));
      check(nc_inq_att(file_.id, variable, name_.data(), &type, &length));
      bytes += name_bytes() + 4 + word_ + padded(length * size_of(type));
    }
  }

  void add_variable(int id, std::size_t offset_bytes) {
    nc_type type = NC_NAT;
    int rank = 0;
    std::array<int, NC_MAX_VAR_DIMS> dimensions{};
    check(nc_inq_var(file_.id, id, name_.data(), &type, &rank, dimensions.data(), nullptr));
    std::size_t values = size_of(type);
    for (const int dimension : std::span(dimensions).first(static_cast<std::size_t>(rank))) {
      std::size_t length = 0;
      check(nc_inq_dimlen(file_.id, dimension, &length));
      values *= length;
    }
    bytes += name_bytes() + word_ * static_cast<std::size_t>(rank + 2) + 4 + offset_bytes + values;
    add_attributes(id);
  }

  [[nodiscard]] std::size_t size_of(nc_type type) const {
    std::size_t size = 0;
    check(nc_inq_type(file_.id, type, nullptr, &size));
    return size;
  }
  static std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }
  [[nodiscard]] std::size_t name_bytes() const { return word_ + padded(std::strlen(name_.data())); }
  void check(int status) const { file_.check(status, "cannot read the header"); }

  const Handle& file_;
  std::size_t word_;
  std::array<char, NC_MAX_NAME + 1> name_{};
};

/// HDF5 notices that a file is cut short, but the classic reader returns zeros for what is missing.
void refuse_if_truncated(const Handle& file) {
  int format = 0;
  file.check(nc_inq_format(file.id, &format), "cannot read the header");
  if (format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC) return;
  const std::size_t needed = ClassicSize(file, format).bytes;
  const std::size_t found = std::filesystem::file_size(file.path);
  if (found < needed) {
    throw InputError(fmt::format("{}: the file is truncated: it has {} bytes, but its header describes {}.",
                                 file.path.string(), found, needed));
  }
}

/// An absolute path, which the library cannot take for a URL.
std::string local(const std::filesystem::path& path) { return std::filesystem::weakly_canonical(absolute(path)); }

}  // namespace

std::string library_version() {
  const std::string text = nc_inq_libvers();
  return text.substr(0, text.find(' '));
}

File File::open(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path)) throw InputError(path.string() + ": there is no such file.");
  auto handle = std::make_shared<Handle>(path, false);
  handle->check(nc_open(local(path).c_str(), NC_NOWRITE, &handle->id), "it is truncated, damaged or not NetCDF");
  refuse_if_truncated(*handle);
  return File(handle);
}

File File::append(const std::filesystem::path& path) {
  auto handle = std::make_shared<Handle>(path, true);
  handle->check(nc_open(local(path).c_str(), NC_WRITE, &handle->id), "cannot open it for writing");
  handle->check(nc_set_fill(handle->id, NC_NOFILL, nullptr), "cannot open it for writing");
  return File(handle);
}

File File::create(const std::filesystem::path& path, Format format) {
  constexpr std::array modes{NC_64BIT_OFFSET, NC_64BIT_DATA, NC_NETCDF4};
  auto handle = std::make_shared<Handle>(path, true);
  const int mode = NC_CLOBBER | modes.at(static_cast<std::size_t>(format));
  handle->check(nc_create(local(path).c_str(), mode, &handle->id), "cannot create it");
  handle->check(nc_set_fill(handle->id, NC_NOFILL, nullptr), "cannot create it");
  return File(handle);
}

const std::filesystem::path& File::path() const { return handle_->path; }

Attributes File::attributes() const { return {handle_, NC_GLOBAL, "global attributes"}; }

std::vector<Variable> File::variables() const {
  int count = 0;
  handle_->check(nc_inq_nvars(handle_->id, &count), "cannot list the variables");
  std::vector<Variable> variables;
  variables.reserve(static_cast<std::size_t>(count));
  for (int id = 0; id < count; ++id) variables.emplace_back(handle_, id);
  return variables;
}

std::optional<Variable> File::find(const std::string& name) const {
  int id = 0;
  if (nc_inq_varid(handle_->id, name.c_str(), &id) != NC_NOERR) return std::nullopt;
  return Variable(handle_, id);
}

Variable File::variable(const std::string& name) const {
  if (auto found = find(name)) return *found;
  std::string names;
  for (const Variable& variable : variables()) names += (names.empty() ? "" : ", ") + variable.name();
  throw InputError(fmt::format("{}: there is no variable '{}'. The file holds: {}.", path().string(), name, names));
}

void File::add_dimension(const Dimension& dimension) const {
  int id = 0;
  const auto size = static_cast<std::size_t>(dimension.size);
  handle_->check(nc_def_dim(handle_->id, dimension.name.c_str(), size, &id), dimension.name);
}

Variable File::add_variable(const std::string& name, const std::vector<std::string>& dimensions, Type type) const {
  std::vector<int> ids;
  for (const std::string& dimension : dimensions) {
    handle_->check(nc_inq_dimid(handle_->id, dimension.c_str(), &ids.emplace_back()), dimension);
  }
  int id = 0;
  const int rank = static_cast<int>(ids.size());
  handle_->check(nc_def_var(handle_->id, name.c_str(), external(type), rank, ids.data(), &id), name);
  return {handle_, id};
}

void File::end_definitions() const { handle_->check(nc_enddef(handle_->id), "cannot write the header"); }

void File::sync() const { handle_->check(nc_sync(handle_->id), "cannot write"); }

void File::close() const { handle_->check(nc_close(std::exchange(handle_->id, Handle::closed)), "cannot write"); }

}  // namespace ocean::netcdf
