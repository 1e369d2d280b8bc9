#include "drivers/input/cf/map_series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/error.hpp"

namespace ocean {
namespace {

constexpr std::size_t most_open_files = 2;

bool has_same_points(const FileAxis& a, const FileAxis& b) {
  // One file may have in Float32 what another has in Float64.
  const auto is_same = [&](double x, double y) { return std::abs(x - y) <= 1e-3 * a.mean_spacing(); };
  return std::ranges::equal(a.points, b.points, is_same);
}

bool has_same_grid(const FileAxes& a, const FileAxes& b) {
  return has_same_points(a.longitude, b.longitude) && has_same_points(a.latitude, b.latitude) &&
         (a.height && b.height ? has_same_points(*a.height, *b.height) : !a.height && !b.height);
}

}  // namespace

MapSeries::MapSeries(const std::vector<std::filesystem::path>& paths, std::string name, const Options& options)
    : name_(std::move(name)), grid_file_(options.grid_file), masks_by_bottom_(options.masks_by_bottom) {
  std::vector<TimeAxis> axes;
  for (const std::filesystem::path& path : paths) {
    const std::shared_ptr<MapVariable> map = open({path});
    if (options.conversion) map->conversion = options.conversion(map->variable);
    files_.push_back({path, map->conversion});
    const std::optional<TimeAxis>& time = map->axes.time;
    if (!time && paths.size() > 1) {
      throw InputError(fmt::format("{} has no time, so it cannot be one of a series of files.", map->variable.where()));
    }
    if (first_ && !has_same_grid(map->axes, first_->axes)) {
      throw InputError(fmt::format("{} is on another grid than {}, so the two cannot be one series.",
                                   map->variable.where(), first_->variable.where()));
    }
    if (!first_ || time->records.front().when() < first_->axes.time->records.front().when()) first_ = map;
    axes.push_back(time.value_or(TimeAxis{.records = {{}}}));
  }
  join(std::move(axes));
  find_gaps();
  if (options.is_accumulated) set_intervals(options.accumulation);
  open_.emplace_back(records_.front().file, first_);
  if (records_.size() == 1) time_.reset();
}

void MapSeries::join(std::vector<TimeAxis> axes) {
  std::vector<std::size_t> order(axes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t file) { return axes[file].records.front().when(); });
  TimeAxis& all = time_.emplace(axes[order.front()]);
  all.records.clear();
  for (const std::size_t file : order) {
    const TimeAxis& axis = axes[file];
    if (!all.records.empty()) {
      const auto refusal = [&](const std::string& reason) {
        return InputError(fmt::format("{} and {} cannot be one series of {}: {}.",
                                      files_[records_.back().file].path.string(), files_[file].path.string(), name_,
                                      reason));
      };
      if (!share_days(axis.calendar, all.calendar)) throw refusal("their calendars differ");
      // A file may end with the record that the next begins with.
      const double step = axis.records.front().when() - all.records.back().when();
      if (step < 0 || (step == 0 && axis.records.size() == 1)) {
        throw refusal("both have records around " + format_date(date_at(all.calendar, axis.records.front().when())));
      }
      if (step == 0) {
        all.records.pop_back();
        records_.pop_back();
      }
    }
    for (const TimeAxis::Record& record : axis.records) {
      all.records.push_back(record);
      records_.push_back({file, record.stored});
    }
  }
}

void MapSeries::find_gaps() {
  const std::vector<TimeAxis::Record>& all = time_->records;
  for (std::size_t n = 1; n < all.size(); ++n) {
    if (records_[n].file == records_[n - 1].file) continue;
    if (all[n].bounds && all[n - 1].bounds) {
      const Interval between{all[n - 1].bounds->end, all[n].bounds->begin};
      if (between.length() > all[n].bounds->length() / 2) gaps_.push_back(between);
      continue;
    }
    const auto step_to = [&](std::size_t m) { return m > 0 && m < all.size() ? all[m].when() - all[m - 1].when() : 0; };
    const double usual = std::max(step_to(n - 1), step_to(n + 1));
    if (usual > 0 && step_to(n) > 1.75 * usual) gaps_.push_back({all[n - 1].when(), all[n].when()});
  }
}

void MapSeries::set_intervals(std::optional<double> accumulation) {
  std::vector<TimeAxis::Record>& all = time_->records;
  for (std::size_t n = 0; n < all.size(); ++n) {
    if (!all[n].bounds) {
      // The step to the record before it, unless there is none or a file is missing there.
      const bool follows_gap = std::ranges::count(gaps_, all[n].stamp, &Interval::end) > 0;
      const std::size_t end = (n == 0 || follows_gap) && n + 1 < all.size() ? n + 1 : n;
      if (end == 0 && !accumulation) {
        throw InputError(
            fmt::format("{} is a total, but has no interval. Give its source an accumulation, such as \"1h\".",
                        first_->variable.where()));
      }
      const double step = end == 0 ? *accumulation : all[end].stamp - all[end - 1].stamp;
      const double length = std::min(step, accumulation.value_or(step));
      // Months of daily totals are stamped within the month that they stand for.
      if (step <= seconds_per_day || length == step) all[n].bounds = Interval{all[n].stamp - length, all[n].stamp};
      time_->holds_means = true;
    }
    records_[n].divisor = accumulation ? *accumulation : all[n].bounds->length();
  }
}

std::shared_ptr<MapVariable> MapSeries::open(const File& file) const {
  const auto opened = netcdf::File::open_shared(file.path);
  const netcdf::Variable variable = opened.variable(name_);
  auto map = std::make_shared<MapVariable>(MapVariable{variable, read_axes(variable, grid_file_), file.conversion});
  if (masks_by_bottom_) map->bottom = opened.find("bottom_height");
  // Gaps are filled from the levels above, while two others are being read.
  variable.keep_chunks_along({map->axes.longitude.dimension, map->axes.latitude.dimension}, map->axes.height ? 8 : 2);
  return map;
}

MapPlane MapSeries::plane(Count record, std::size_t level) const {
  const auto [file, stored, divisor] = records_[record];
  const std::scoped_lock lock(mutex_);
  auto found = std::ranges::find(open_, file, &decltype(open_)::value_type::first);
  if (found == open_.end()) {
    if (open_.size() == most_open_files) {
      open_.front().second->variable.keep_chunks_along({});  // the file may stay open for another variable
      open_.pop_front();
    }
    found = open_.emplace(open_.end(), file, open(files_[file]));
  }
  return {found->second, stored, level, 1 / divisor};
}

std::string MapSeries::where() const {
  const std::size_t more = files_.size() - 1;
  if (more == 0) return first_->variable.where();
  return fmt::format("{}, with {} more file{},", first_->variable.where(), more, more == 1 ? "" : "s");
}

std::string MapSeries::where(Count record) const {
  const std::string variable = fmt::format("{}: {}", files_[records_[record].file].path.string(), name_);
  return time_ ? fmt::format("{}, in record {},", variable, records_[record].stored + 1) : variable;
}

}  // namespace ocean
