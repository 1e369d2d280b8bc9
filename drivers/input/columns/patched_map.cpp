#include "drivers/input/columns/patched_map.hpp"

#include "grids/images.hpp"
#include "grids/partition.hpp"

namespace ocean {
namespace {

constexpr Count patch_size = 64;

Count patches_across(const Grid& grid) { return (grid.nx + patch_size - 1) / patch_size; }
Count patch_of(const Grid& grid, Count i, Count j) { return j / patch_size * patches_across(grid) + i / patch_size; }

Box patch_box(const Grid& grid, Count patch) {
  const Count i = patch % patches_across(grid) * patch_size;
  const Count j = patch / patches_across(grid) * patch_size;
  return {overlap({i, i + patch_size}, Range{0, grid.nx}), overlap({j, j + patch_size}, Range{0, grid.ny})};
}

}  // namespace

void for_own_patches(const Grid& grid, const Communicator& world, const std::function<void(const Box&)>& use) {
  const Range mine = even_part({0, patch_of(grid, grid.nx - 1, grid.ny - 1) + 1}, world.size(), world.rank());
  for (Count patch = mine.begin; patch < mine.end; ++patch) use(patch_box(grid, patch));
}

void PatchedMap::sample(Count /*record*/, const Grid& /*grid*/, Location /*at*/, const Box& box,
                        std::span<double> values) const {
  const std::scoped_lock lock(mutex_);
  auto value = values.begin();
  for (Count k = box.z.begin; k < box.z.end; ++k) {
    for (Count j = box.y.begin; j < box.y.end; ++j) {
      for (Count i = box.x.begin; i < box.x.end; ++i) {
        const Original cell = original_node(grid_, ccc, i, j);
        // A lone column may be far from this rank's tiles.
        if (box.size() == 1 && !patches_.contains(patch_of(grid_, cell.i, cell.j))) {
          compute_({{cell.i, cell.i + 1}, {cell.j, cell.j + 1}}, values);
        } else {
          *value++ = value_at(cell.i, cell.j);
        }
      }
    }
  }
}

double PatchedMap::operator()(Count i, Count j) const {
  const std::scoped_lock lock(mutex_);
  return value_at(i, j);
}

double PatchedMap::value_at(Count i, Count j) const {
  if (!last_box_.x.contains(i) || !last_box_.y.contains(j)) {
    const Count patch = patch_of(grid_, i, j);
    const Box box = patch_box(grid_, patch);
    if (!patches_.contains(patch)) {
      std::vector<double> values(box.size());
      compute_(box, values);
      patches_[patch] = std::move(values);
    }
    last_box_ = box;
    last_values_ = patches_[patch];
  }
  return last_values_[last_box_.offset(i, j, 0)];
}

}  // namespace ocean
