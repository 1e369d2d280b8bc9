#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "core/netcdf/handle.hpp"

namespace ocean::netcdf {
namespace {

using Name = std::array<char, NC_MAX_NAME + 1>;

struct Hyperslab {
  std::vector<std::size_t> start;
  std::vector<std::size_t> count;
};

/// NetCDF trusts the lengths of its arguments, so they are checked here.
Hyperslab hyperslab(const Variable& variable, const std::vector<Range>& ranges, std::size_t values) {
  Hyperslab slab;
  std::size_t size = 1;
  for (const Range range : ranges) {
    slab.start.push_back(static_cast<std::size_t>(range.begin));
    slab.count.push_back(static_cast<std::size_t>(range.size()));
    size *= slab.count.back();
  }
  if (size != values || ranges.size() != variable.dimensions().size()) {
    throw std::invalid_argument(variable.where() + ": the ranges do not fit the variable or the buffer");
  }
  return slab;
}

}  // namespace

Attributes::Attributes(std::shared_ptr<Handle> file, int group, int id, std::string owner)
    : file_(std::move(file)), group_(group), id_(id), owner_(std::move(owner)) {}

std::optional<std::string> Attributes::text(const std::string& name) const {
  const Lock lock;
  nc_type type = NC_NAT;
  std::size_t length = 0;
  if (nc_inq_att(group_, id_, name.c_str(), &type, &length) != NC_NOERR) return std::nullopt;
  if (type == NC_STRING && length == 1) {
    char* stored = nullptr;
    file_->check(nc_get_att_string(group_, id_, name.c_str(), &stored), owner_);
    std::string value = stored != nullptr ? stored : "";
    nc_free_string(1, &stored);
    return value;
  }
  if (type != NC_CHAR) return std::nullopt;
  std::string value(length, '\0');
  file_->check(nc_get_att_text(group_, id_, name.c_str(), value.data()), owner_);
  return value.substr(0, value.find('\0'));  // some writers store the terminator
}

std::vector<double> Attributes::numbers(const std::string& name) const {
  const Lock lock;
  nc_type type = NC_NAT;
  std::size_t length = 0;
  if (nc_inq_att(group_, id_, name.c_str(), &type, &length) != NC_NOERR || !is_number(type)) return {};
  std::vector<double> values(length);
  file_->check(nc_get_att_double(group_, id_, name.c_str(), values.data()), owner_);
  return values;
}

void Attributes::set(const std::string& name, const std::string& value) const {
  const Lock lock;
  file_->check(nc_put_att_text(group_, id_, name.c_str(), value.size(), value.data()), owner_);
}

void Attributes::set(const std::string& name, double value, Type type) const {
  const Lock lock;
  file_->check(nc_put_att_double(group_, id_, name.c_str(), external(type), 1, &value), owner_);
}

Variable::Variable(std::shared_ptr<Handle> file, int group, int id) : file_(std::move(file)), group_(group), id_(id) {
  const Lock lock;
  Name name{};
  file_->check(nc_inq_varname(group_, id_, name.data()), "cannot list the variables");
  name_ = name.data();
  for (int parent = 0; nc_inq_grp_parent(group, &parent) == NC_NOERR; group = parent) {
    file_->check(nc_inq_grpname(group, name.data()), name_);
    name_ = fmt::format("{}/{}", name.data(), name_);
  }
}

std::vector<Variable> variables_in(const std::shared_ptr<Handle>& file, int group) {
  const Lock lock;
  int count = 0;
  file->check(nc_inq_nvars(group, &count), "cannot list the variables");
  std::vector<Variable> variables;
  variables.reserve(static_cast<std::size_t>(count));
  for (int id = 0; id < count; ++id) variables.emplace_back(file, group, id);
  return variables;
}

std::vector<Variable> Variable::neighbours() const {
  const Lock lock;
  std::vector<Variable> all;
  int group = group_;
  do {
    std::ranges::move(variables_in(file_, group), std::back_inserter(all));
  } while (nc_inq_grp_parent(group, &group) == NC_NOERR);
  return all;
}

std::optional<Variable> Variable::neighbour(const std::string& name) const {
  const Lock lock;
  int group = group_;
  do {
    if (int id = 0; nc_inq_varid(group, name.c_str(), &id) == NC_NOERR) return Variable(file_, group, id);
  } while (nc_inq_grp_parent(group, &group) == NC_NOERR);
  return std::nullopt;
}

std::string Variable::where() const { return fmt::format("{}: {}", file_->path.string(), name_); }

std::vector<Dimension> Variable::dimensions() const {
  const Lock lock;
  int rank = 0;
  file_->check(nc_inq_varndims(group_, id_, &rank), name_);
  std::vector<int> ids(static_cast<std::size_t>(rank));
  file_->check(nc_inq_vardimid(group_, id_, ids.data()), name_);
  std::vector<Dimension> dimensions;
  for (const int id : ids) {
    Name name{};
    std::size_t size = 0;
    file_->check(nc_inq_dim(group_, id, name.data(), &size), name_);
    dimensions.push_back({name.data(), static_cast<Count>(size)});
  }
  return dimensions;
}

int Variable::type() const {
  const Lock lock;
  nc_type type = NC_NAT;
  file_->check(nc_inq_vartype(group_, id_, &type), name_);
  return type;
}

bool Variable::is_numeric() const { return is_number(type()); }

std::vector<Count> Variable::deflated_chunk() const {
  const Lock lock;
  int is_deflated = 0;
  if (nc_inq_var_deflate(group_, id_, nullptr, &is_deflated, nullptr) != NC_NOERR || is_deflated == 0) return {};
  std::vector<std::size_t> chunk(dimensions().size());
  file_->check(nc_inq_var_chunking(group_, id_, nullptr, chunk.data()), name_);
  return {chunk.begin(), chunk.end()};
}

bool Variable::read_deflated(const std::vector<Range>& ranges, std::span<double> values) const {
  const std::vector<Count> shape = deflated_chunk();
  const auto is_one_chunk = [](Range range, Count size) { return range.size() == size && range.begin % size == 0; };
  if (file_->writable || shape.size() < 2 || !std::ranges::equal(ranges, shape, is_one_chunk)) return false;
  int is_shuffled = 0;
  {
    const Lock lock;
    int has_checksum = 0;
    int byte_order = 0;
    file_->check(nc_inq_var_deflate(group_, id_, &is_shuffled, nullptr, nullptr), name_);
    file_->check(nc_inq_var_fletcher32(group_, id_, &has_checksum), name_);
    file_->check(nc_inq_var_endian(group_, id_, &byte_order), name_);
    if (has_checksum != 0 || byte_order == NC_ENDIAN_BIG) return false;
  }
  const auto read_as = [&]<class Stored>(Stored stored) {
    const std::vector<std::byte> bytes = file_->deflated.read(
        {name_, hyperslab(*this, ranges, values.size()).start, values.size(), sizeof(Stored), is_shuffled != 0});
    if (bytes.empty()) return false;
    for (std::size_t n = 0; n < values.size(); ++n) {
      std::memcpy(&stored, &bytes[n * sizeof(Stored)], sizeof(Stored));
      values[n] = stored;
    }
    return true;
  };
  const nc_type stored = type();
  if (stored == NC_SHORT) return read_as(std::int16_t{});
  return stored == NC_FLOAT ? read_as(0.0F) : stored == NC_DOUBLE && read_as(0.0);
}

void Variable::read(const std::vector<Range>& ranges, std::span<double> values) const {
  const Hyperslab slab = hyperslab(*this, ranges, values.size());
  if (read_deflated(ranges, values)) return;
  const Lock lock;
  file_->check(nc_get_vara_double(group_, id_, slab.start.data(), slab.count.data(), values.data()), name_);
}

void Variable::keep_chunks_along(const std::vector<std::size_t>& swept, int sweeps) const {
  const Lock lock;
  constexpr double most_bytes = 1 << 30;
  constexpr std::size_t slots = 100'003;  // a prime, far above the number of chunks
  constexpr float usual_preemption = 0.75F;
  const std::vector<Dimension> all = dimensions();
  std::vector<std::size_t> chunk(all.size());
  int storage = NC_CONTIGUOUS;
  file_->check(nc_inq_var_chunking(group_, id_, &storage, chunk.data()), name_);
  if (storage != NC_CHUNKED) return;

  std::size_t value_bytes = 0;
  file_->check(nc_inq_type(group_, type(), nullptr, &value_bytes), name_);
  double bytes = sweeps * static_cast<double>(value_bytes);
  for (const std::size_t size : chunk) bytes *= static_cast<double>(size);
  for (const std::size_t n : swept)
    bytes *= std::ceil(static_cast<double>(all[n].size) / static_cast<double>(chunk[n]));
  const auto kept = static_cast<std::size_t>(std::min(bytes, most_bytes));
  file_->check(nc_set_var_chunk_cache(group_, id_, kept, slots, usual_preemption), name_);
}

std::vector<double> Variable::read_all() const {
  std::vector<Range> ranges;
  std::size_t size = 1;
  for (const Dimension& dimension : dimensions()) {
    ranges.push_back({0, dimension.size});
    size *= static_cast<std::size_t>(dimension.size);
  }
  std::vector<double> values(size);
  read(ranges, values);
  return values;
}

void Variable::write(const std::vector<Range>& ranges, std::span<const double> values) const {
  const Lock lock;
  const Hyperslab slab = hyperslab(*this, ranges, values.size());
  file_->check(nc_put_vara_double(group_, id_, slab.start.data(), slab.count.data(), values.data()), name_);
}

}  // namespace ocean::netcdf
