#include "core/netcdf/file.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "core/netcdf/classic_header.hpp"
#include "core/netcdf/handle.hpp"

namespace ocean::netcdf {
namespace {

/// HDF5 locks even a file that it only reads, and fails where the file system has no locks, as on Cray DVS and some
/// NFS.
[[maybe_unused]] const int no_locks = setenv("HDF5_USE_FILE_LOCKING", "FALSE", 0);

/// HDF5 notices that a file is cut short, but the classic reader returns zeros for what is missing.
void refuse_if_truncated(const Handle& file) {
  int format = 0;
  file.check(nc_inq_format(file.id, &format), "cannot read the header");
  if (format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC) return;
  const ClassicHeader header = ClassicHeader::read(file.path);
  const Count needed = header.file_bytes(header.records);
  const auto found = static_cast<Count>(std::filesystem::file_size(file.path));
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
  const Lock lock;
  if (std::filesystem::is_directory(path))
    throw InputError(path.string() + ": this is a folder, but a file is needed.");
  if (!std::filesystem::is_regular_file(path)) throw InputError(path.string() + ": there is no such file.");
  auto handle = std::make_shared<Handle>(path, false);
  // The library's own choice is the file system's block, often 4 MiB, for which each rank would read the whole of a
  // classic file to get its rows.
  std::size_t block = 8192;
  handle->check(nc__open(local(path).c_str(), NC_NOWRITE, &block, &handle->id),
                "it is truncated, damaged or not NetCDF");
  refuse_if_truncated(*handle);
  return File(handle);
}

File File::open_shared(const std::filesystem::path& path) {
  const Lock lock;
  static std::map<std::pair<std::string, std::filesystem::file_time_type>, std::weak_ptr<Handle>> shared;
  std::erase_if(shared, [](const auto& entry) { return entry.second.expired(); });
  std::error_code missing;
  std::weak_ptr<Handle>& known = shared[{local(path), last_write_time(path, missing)}];
  if (auto handle = known.lock()) return File(handle);
  File file = open(path);
  known = file.handle_;
  return file;
}

File File::append(const std::filesystem::path& path) {
  const Lock lock;
  auto handle = std::make_shared<Handle>(path, true);
  handle->check(nc_open(local(path).c_str(), NC_WRITE, &handle->id), "cannot open it for writing");
  handle->check(nc_set_fill(handle->id, NC_NOFILL, nullptr), "cannot open it for writing");
  return File(handle);
}

File File::create(const std::filesystem::path& path, Format format) {
  const Lock lock;
  constexpr std::array modes{NC_64BIT_OFFSET, NC_64BIT_DATA, NC_NETCDF4};
  auto handle = std::make_shared<Handle>(path, true);
  const int mode = NC_CLOBBER | modes.at(static_cast<std::size_t>(format));
  handle->check(nc_create(local(path).c_str(), mode, &handle->id), "cannot create it");
  handle->check(nc_set_fill(handle->id, NC_NOFILL, nullptr), "cannot create it");
  return File(handle);
}

const std::filesystem::path& File::path() const { return handle_->path; }

Attributes File::attributes() const { return {handle_, handle_->id, NC_GLOBAL, "global attributes"}; }

std::vector<Variable> File::variables() const {
  const Lock lock;
  std::vector<Variable> variables;
  std::vector<int> groups{handle_->id};
  for (std::size_t n = 0; n < groups.size(); ++n) {
    std::ranges::move(variables_in(handle_, groups[n]), std::back_inserter(variables));
    int count = 0;
    handle_->check(nc_inq_grps(groups[n], &count, nullptr), "cannot list the groups");
    if (count == 0) continue;
    groups.resize(groups.size() + static_cast<std::size_t>(count));
    handle_->check(nc_inq_grps(groups[n], nullptr, &*(groups.end() - count)), "cannot list the groups");
  }
  return variables;
}

std::optional<Variable> File::find(const std::string& name) const {
  const Lock lock;
  if (int id = 0; nc_inq_varid(handle_->id, name.c_str(), &id) == NC_NOERR) return Variable(handle_, handle_->id, id);
  std::vector<Variable> found = variables();
  std::erase_if(found, [&](const Variable& variable) {
    return !("/" + variable.name()).ends_with(name.starts_with('/') ? name : "/" + name);
  });
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

Variable File::variable(const std::string& name) const {
  if (auto found = find(name)) return *found;
  std::string names;
  for (const Variable& variable : variables()) names += (names.empty() ? "" : ", ") + variable.name();
  throw InputError(fmt::format("{}: there is no variable '{}'. The file holds: {}.", path().string(), name, names));
}

void File::add_dimension(const Dimension& dimension) const {
  const Lock lock;
  int id = 0;
  const auto size = static_cast<std::size_t>(dimension.size);
  handle_->check(nc_def_dim(handle_->id, dimension.name.c_str(), size, &id), dimension.name);
}

Variable File::add_variable(const std::string& name, const std::vector<std::string>& dimensions, Type type) const {
  const Lock lock;
  std::vector<int> ids;
  for (const std::string& dimension : dimensions) {
    handle_->check(nc_inq_dimid(handle_->id, dimension.c_str(), &ids.emplace_back()), dimension);
  }
  int id = 0;
  const int rank = static_cast<int>(ids.size());
  handle_->check(nc_def_var(handle_->id, name.c_str(), external(type), rank, ids.data(), &id), name);
  return {handle_, handle_->id, id};
}

void File::redefine() const {
  const Lock lock;
  handle_->check(nc_redef(handle_->id), "cannot change the header");
}

void File::end_definitions() const {
  const Lock lock;
  handle_->check(nc_enddef(handle_->id), "cannot write the header");
}

void File::sync() const {
  const Lock lock;
  handle_->check(nc_sync(handle_->id), "cannot write");
}

void File::close() const {
  const Lock lock;
  handle_->deflated.close();
  handle_->check(nc_close(std::exchange(handle_->id, Handle::closed)), "cannot write");
}

}  // namespace ocean::netcdf
