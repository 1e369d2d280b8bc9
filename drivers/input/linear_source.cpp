#include "drivers/input/linear_source.hpp"

#include <utility>
#include <vector>

namespace ocean {
namespace {

class LinearSource final : public Source {
 public:
  LinearSource(double factor, SharedSource source, SharedSource addend)
      : factor_(factor), source_(std::move(source)), addend_(std::move(addend)) {}

  void sample(Count record, const Grid& grid, Location at, const Box& box, std::span<double> values) const override {
    source_->sample(record, grid, at, box, values);
    for (double& value : values) value *= factor_;
    if (!addend_) return;
    std::vector<double> added(values.size());
    addend_->sample(record, grid, at, box, added);
    for (std::size_t n = 0; n < values.size(); ++n) values[n] += added[n];
  }

  [[nodiscard]] bool varies_with_depth() const override {
    return source_->varies_with_depth() || (addend_ && addend_->varies_with_depth());
  }
  [[nodiscard]] bool varies_in_time() const override { return timekeeper().varies_in_time(); }
  [[nodiscard]] RecordBlend blend_at(double time) const override { return timekeeper().blend_at(time); }

 private:
  [[nodiscard]] const Source& timekeeper() const { return addend_ && addend_->varies_in_time() ? *addend_ : *source_; }

  double factor_;
  SharedSource source_;
  SharedSource addend_;
};

}  // namespace

SharedSource scaled(double factor, SharedSource source, SharedSource addend) {
  if (!source) return addend;
  if (factor == 1 && !addend) return source;
  return std::make_shared<LinearSource>(factor, std::move(source), std::move(addend));
}

}  // namespace ocean
