#include "drivers/model/prescribed.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "grids/boundaries/walls.hpp"
#include "grids/sampling.hpp"

namespace ocean {

template <class Real>
Prescribed<Real>::Prescribed(SharedSource source, std::size_t size, int origin, bool has_levels, Sampler sample)
    : source_(std::move(source)),
      sample_(std::move(sample)),
      present_("prescribed", size),
      origin_(origin),
      has_levels_(has_levels) {
  if (source_->varies_in_time()) {
    for (Record& record : records_) record.values = {"prescribed record", size};
  } else {
    present_.upload(sample_(0));
  }
}

template <class Real>
Prescribed<Real> Prescribed<Real>::as_field(const SharedSource& source, const Grid& grid, const TileGrid<Real>& tile,
                                            Node node, const Layout& layout, const Extent& extent, Count lowest_level) {
  const auto size = static_cast<std::size_t>(layout.size());
  const auto sample = [=, cells = tile.tile().cells](Count record) {
    std::vector<Real> values(size);
    for (int k = 0; k < layout.nz; ++k) {
      const Box box = placed(extent, cells, {lowest_level + k, lowest_level + k + 1});
      const std::vector<double> level = sample_with_images(*source, record, grid, location_of(node), box);
      for (int j = extent.j_begin; j < extent.j_end; ++j) {
        std::copy_n(level.begin() + std::ptrdiff_t{j - extent.j_begin} * extent.width(), extent.width(),
                    values.begin() + layout.origin() + layout.index(extent.i_begin, j, k));
      }
    }
    return values;
  };
  return {source, size, layout.origin(), layout.nz > 1, sample};
}

template <class Real>
Prescribed<Real> Prescribed<Real>::on_level(const SharedSource& source, const Grid& grid, const TileGrid<Real>& tile,
                                            Node node, Count k) {
  if (!source) return {};
  const Layout& layout = tile.surface_layout();
  return as_field(source, grid, tile, node, layout, tile.geometry().cells.grown(layout.halo), k);
}

template <class Real>
Prescribed<Real> Prescribed<Real>::in_water(const SharedSource& source, const Grid& grid, const TileGrid<Real>& tile,
                                            Node node) {
  if (!source) return {};
  const bool has_levels = source->varies_with_depth() && grid.nz() > 1;
  return as_field(source, grid, tile, node, has_levels ? tile.volume_layout() : tile.surface_layout(),
                  tile.geometry().cells, has_levels ? 0 : grid.nz() - 1);
}

template <class Real>
Prescribed<Real> Prescribed<Real>::on_side(const SharedSource& source, const Grid& grid, const TileGrid<Real>& tile,
                                           Node node, Side side) {
  if (normal_of(side) == Z) return on_level(source, grid, tile, node, is_high(side) ? grid.nz() - 1 : 0);
  const Geometry<Real>& geometry = tile.geometry();
  if (!source || !meets_wall(geometry, node, side, geometry.halo - 1)) return {};
  const Box box = placed(beside_wall(geometry, side, geometry.halo), tile.tile().cells, {0, grid.nz()});
  return {source, static_cast<std::size_t>(box.size()), 0, true, [=](Count record) {
            const std::vector<double> values = sample_with_images(*source, record, grid, location_of(node), box);
            return std::vector<Real>(values.begin(), values.end());
          }};
}

template <class Real>
const Real* Prescribed<Real>::record(Count number, Count number_to_keep) {
  for (const Record& held : records_) {
    if (held.number == number) return held.values.data();
  }
  Record& spare = records_[records_[0].number == number_to_keep ? 1 : 0];
  auto coming = coming_.extract(number);
  spare.values.upload(coming ? coming.mapped().get() : sample_(number));
  spare.number = number;
  return spare.values.data();
}

template <class Real>
void Prescribed<Real>::read_ahead() {
  RecordBlend blend = latest_;
  if (!blend.is_from_file || std::exchange(read_ahead_from_, blend.until) == blend.until) return;
  // A compressed map can take a thread longer than the steps between two records take a GPU.
  const int records_ahead = has_levels_ ? 1 : 3;
  auto earlier_reads = std::exchange(coming_, {});
  for (int n = 0; n < records_ahead && std::isfinite(blend.until); ++n) {
    blend = source_->blend_after(blend.until);
    const auto is_held = [&](const Record& held) { return held.number == blend.later; };
    if (std::ranges::any_of(records_, is_held) || coming_.contains(blend.later)) continue;
    auto begun = earlier_reads.extract(blend.later);
    coming_[blend.later] = begun ? std::move(begun.mapped()) : std::async(std::launch::async, sample_, blend.later);
  }
}

template <class Real>
std::optional<RecordsToBlend<Real>> Prescribed<Real>::records_at(double time) {
  if (!source_ || !source_->varies_in_time()) return std::nullopt;
  const RecordBlend blend = source_->blend_at(time);
  const Real* earlier = record(blend.earlier, blend.later);
  const Real* later = record(blend.later, blend.earlier);
  latest_ = blend;
  return RecordsToBlend<Real>{static_cast<Count>(present_.size()), earlier, later, static_cast<Real>(blend.weight),
                              present_.data()};
}

template class Prescribed<double>;
template class Prescribed<float>;

}  // namespace ocean
