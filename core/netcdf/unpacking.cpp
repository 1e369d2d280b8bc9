#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <sstream>

#include "core/netcdf/handle.hpp"

namespace ocean::netcdf {
namespace {

/// Some writers store numbers as text, such as "0.01f" or "-5, 45".
std::vector<double> numbers_in(const Variable& variable, const std::string& name) {
  auto text = variable.attributes().text(name);
  if (!text) return variable.attributes().numbers(name);
  std::vector<double> numbers;
  std::ranges::replace(*text, ',', ' ');
  std::istringstream words(*text);
  for (std::string word; words >> word;) {
    char* end = nullptr;
    numbers.push_back(std::strtod(word.c_str(), &end));
    if (end != word.c_str() && std::string_view(end).find_first_not_of("fFsSbB") == std::string_view::npos) continue;
    if (name != "scale_factor" && name != "add_offset") return {};  // such as "none"
    throw InputError(fmt::format("{} has the {} \"{}\", which is not a number.", variable.where(), name, *text));
  }
  return numbers;
}

/// What the library leaves where nothing was written. Bytes have none, since they need every value.
double default_fill(nc_type type) {
  switch (type) {
    case NC_SHORT:
      return NC_FILL_SHORT;
    case NC_USHORT:
      return NC_FILL_USHORT;
    case NC_INT:
      return NC_FILL_INT;
    case NC_UINT:
      return NC_FILL_UINT;
    case NC_INT64:
      return static_cast<double>(NC_FILL_INT64);
    case NC_UINT64:
      return static_cast<double>(NC_FILL_UINT64);
    default:
      return NC_FILL_DOUBLE;
  }
}

/// Classic files have only signed integers, and mark those that are meant as unsigned. This is what a negative one
/// then lacks.
double unsigned_shift(const Variable& variable, nc_type type) {
  const std::string mark = variable.attributes().text("_Unsigned").value_or("");
  if (mark != "true" && mark != "True" && mark != "TRUE") return 0;
  if (type == NC_BYTE) return 0x1p8;
  if (type == NC_SHORT) return 0x1p16;
  return type == NC_INT ? 0x1p32 : 0;
}

struct Limits {
  double least = -HUGE_VAL;
  double most = HUGE_VAL;
};

Limits valid_range(const Variable& variable, double shift) {
  Limits valid;
  if (const auto range = numbers_in(variable, "valid_range"); range.size() == 2) valid = {range[0], range[1]};
  for (const double least : numbers_in(variable, "valid_min")) valid.least = least;
  for (const double most : numbers_in(variable, "valid_max")) valid.most = most;
  for (double* limit : {&valid.least, &valid.most}) *limit += *limit < 0 ? shift : 0;
  if (!(valid.least < valid.most)) return {};
  // The values may be Float32 and the limits Float64.
  return {std::min<double>(valid.least, static_cast<float>(valid.least)),
          std::max<double>(valid.most, static_cast<float>(valid.most))};
}

}  // namespace

void Variable::read_unpacked(const std::vector<Range>& ranges, std::span<double> values) const {
  read(ranges, values);
  const nc_type stored = type();
  const double shift = unsigned_shift(*this, stored);
  const auto meant = [shift](double value) { return value < 0 ? value + shift : value; };

  std::set<double> marks{NC_FILL_DOUBLE};
  const std::vector<double> own_fill = numbers_in(*this, "_FillValue");
  if (own_fill.empty() && shift == 0) marks.insert(default_fill(stored));
  for (const std::vector<double>& given : {own_fill, numbers_in(*this, "missing_value")}) {
    for (const double mark : given) {
      // Files mix the two precisions.
      if (!std::isnan(mark)) marks.insert({meant(mark), static_cast<float>(meant(mark))});
    }
  }
  if (shift != 0) std::ranges::transform(values, values.begin(), meant);
  for (const double mark : marks) std::ranges::replace(values, mark, std::nan(""));

  const std::vector<double> scales = numbers_in(*this, "scale_factor");
  const std::vector<double> offsets = numbers_in(*this, "add_offset");
  const Limits valid = valid_range(*this, shift);
  const auto drop_invalid = [&] {
    if (valid.least == -HUGE_VAL && valid.most == HUGE_VAL) return;
    for (double& value : values) value = value < valid.least || value > valid.most ? std::nan("") : value;
  };
  // CF wants the limits of packed values packed too, but some publishers, NCEP among them, give real ones.
  const auto is_real = [&](const char* attribute) {
    const Lock lock;
    nc_type limit = NC_NAT;
    return nc_inq_atttype(group_, id_, attribute, &limit) == NC_NOERR && (limit == NC_FLOAT || limit == NC_DOUBLE);
  };
  const bool limits_are_unpacked = stored != NC_FLOAT && stored != NC_DOUBLE &&
                                   std::ranges::any_of(std::array{"valid_range", "valid_min", "valid_max"}, is_real);
  if (!limits_are_unpacked) drop_invalid();
  for (const double scale : scales) {
    for (double& value : values) value *= scale;
  }
  for (const double offset : offsets) {
    for (double& value : values) value += offset;
  }
  if (limits_are_unpacked) drop_invalid();
}

}  // namespace ocean::netcdf
