#include "drivers/input/regrid/turned.hpp"

#include <utility>
#include <vector>

#include "core/error.hpp"
#include "grids/tripolar.hpp"

namespace ocean {
namespace {

class GridComponent final : public Source {
 public:
  GridComponent(Axis axis, SharedSource eastward, SharedSource northward)
      : axis_(axis), eastward_(std::move(eastward)), northward_(std::move(northward)) {}

  void sample(Count record, const Grid& grid, Location at, const Box& box, std::span<double> values) const override {
    std::vector<double> north(values.size());
    eastward_->sample(record, grid, at, box, values);
    northward_->sample(record, grid, at, box, north);
    for (Count j = box.y.begin; j < box.y.end; ++j) {
      for (Count i = box.x.begin; i < box.x.end; ++i) {
        const Heading x = x_heading(grid, at, i, j);
        const Heading line = axis_ == X ? x : Heading{.east = -x.north, .north = x.east};
        for (Count k = box.z.begin; k < box.z.end; ++k) {
          const auto n = static_cast<std::size_t>(box.offset(i, j, k));
          values[n] = line.east * values[n] + line.north * north[n];
        }
      }
    }
  }

  [[nodiscard]] bool varies_with_depth() const override {
    return eastward_->varies_with_depth() || northward_->varies_with_depth();
  }
  [[nodiscard]] bool varies_in_time() const override {
    return eastward_->varies_in_time() || northward_->varies_in_time();
  }
  [[nodiscard]] RecordBlend blend_at(double time) const override {
    const RecordBlend east = eastward_->blend_at(time);
    const RecordBlend north = northward_->blend_at(time);
    if (!eastward_->varies_in_time()) return north;
    if (northward_->varies_in_time() && (east.earlier != north.earlier || east.weight != north.weight)) {
      throw InputError("On the tripolar grid, a vector's eastward and northward parts need records at the same times.");
    }
    return east;
  }

 private:
  Axis axis_;
  SharedSource eastward_;
  SharedSource northward_;
};

SharedSource or_zero(SharedSource part) { return part ? std::move(part) : std::make_shared<ConstantSource>(0); }

}  // namespace

SharedSource along_grid_line(Axis axis, SharedSource eastward, SharedSource northward) {
  return std::make_shared<GridComponent>(axis, or_zero(std::move(eastward)), or_zero(std::move(northward)));
}

}  // namespace ocean
