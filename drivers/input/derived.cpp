#include "drivers/input/derived.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ocean {
namespace {

/// Where parts have records of their own, a record's number is its model time in these units [s].
constexpr double tick = 0x1p-20;

void sample_blend(const Source& source, const RecordBlend& blend, const Grid& grid, Location at, const Box& box,
                  std::span<double> values) {
  source.sample(blend.weight == 1 ? blend.later : blend.earlier, grid, at, box, values);
  if (blend.weight == 0 || blend.weight == 1) return;
  std::vector<double> later(values.size());
  source.sample(blend.later, grid, at, box, later);
  for (std::size_t n = 0; n < values.size(); ++n) values[n] += blend.weight * (later[n] - values[n]);
}

class Derived final : public Source {
 public:
  Derived(std::vector<SharedSource> parts, std::function<void(const PartValues&)> combine, std::size_t deciding_depth)
      : parts_(std::move(parts)), combine_(std::move(combine)) {
    for (std::size_t n = 0; n < parts_.size(); ++n) {
      if (parts_[n]->varies_in_time()) changing_.push_back(parts_[n].get());
      has_levels_ = has_levels_ || (n < deciding_depth && parts_[n]->varies_with_depth());
    }
  }

  void sample(Count record, const Grid& grid, Location at, const Box& box, std::span<double> values) const override {
    std::vector<std::vector<double>> others(parts_.size() - 1);
    for (std::size_t n = 0; n < parts_.size(); ++n) {
      if (n > 0) others[n - 1].resize(values.size());
      const std::span<double> part = n > 0 ? std::span(others[n - 1]) : values;
      if (changing_.size() > 1) {
        sample_at_time(*parts_[n], static_cast<double>(record) * tick, grid, at, box, part);
      } else {
        parts_[n]->sample(record, grid, at, box, part);
      }
    }
    combine_({grid, at, box, values, others, record});
  }

  [[nodiscard]] bool varies_with_depth() const override { return has_levels_; }
  [[nodiscard]] bool varies_in_time() const override { return !changing_.empty(); }

  [[nodiscard]] RecordBlend blend_at(double time) const override {
    if (changing_.size() < 2) return changing_.empty() ? RecordBlend{} : changing_.front()->blend_at(time);
    RecordBlend both{.from = 0};
    for (const Source* part : changing_) {
      const RecordBlend blend = part->blend_at(time);
      both.from = std::max(both.from, blend.from);
      both.until = std::min(both.until, blend.until);
      both.is_from_file = both.is_from_file || blend.is_from_file;
    }
    both.earlier = both.later = std::llround(both.from / tick);
    if (std::isinf(both.until) || both.until <= both.from) return both;
    both.later = std::llround(both.until / tick);
    both.weight = std::clamp((time - both.from) / (both.until - both.from), 0.0, 1.0);
    return both;
  }

 private:
  std::vector<SharedSource> parts_;
  std::function<void(const PartValues&)> combine_;
  std::vector<const Source*> changing_;
  bool has_levels_ = false;
};

class Snapshot final : public Source {
 public:
  Snapshot(SharedSource source, std::function<RecordBlend()> moment)
      : source_(std::move(source)), moment_(std::move(moment)) {}

  void sample(Count /*record*/, const Grid& grid, Location at, const Box& box,
              std::span<double> values) const override {
    sample_blend(*source_, moment_(), grid, at, box, values);
  }
  [[nodiscard]] bool varies_with_depth() const override { return source_->varies_with_depth(); }

 private:
  SharedSource source_;
  std::function<RecordBlend()> moment_;
};

}  // namespace

SharedSource derived(std::vector<SharedSource> parts, std::function<void(const PartValues&)> combine,
                     std::size_t deciding_depth) {
  return std::make_shared<Derived>(std::move(parts), std::move(combine), deciding_depth);
}

SharedSource scaled(double factor, SharedSource source, SharedSource addend) {
  if (!source) return addend;
  if (factor == 1 && !addend) return source;
  std::vector parts{std::move(source)};
  if (addend) parts.push_back(std::move(addend));
  return derived(std::move(parts), [factor](const PartValues& values) {
    for (double& value : values.first) value *= factor;
    for (const std::vector<double>& added : values.others) {
      for (std::size_t n = 0; n < added.size(); ++n) values.first[n] += added[n];
    }
  });
}

SharedSource snapshot(SharedSource source, std::function<RecordBlend()> moment) {
  return std::make_shared<Snapshot>(std::move(source), std::move(moment));
}

void sample_at_time(const Source& source, double time, const Grid& grid, Location at, const Box& box,
                    std::span<double> values) {
  RecordBlend blend = source.blend_at(time);
  // A time that is a record's but for rounding needs that record alone.
  constexpr double rounding = 1e-7;
  if (blend.weight < rounding || blend.weight > 1 - rounding) blend.weight = std::round(blend.weight);
  sample_blend(source, blend, grid, at, box, values);
}

}  // namespace ocean
