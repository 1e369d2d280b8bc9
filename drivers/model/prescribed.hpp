#pragma once

#include <array>
#include <functional>
#include <future>
#include <map>
#include <optional>
#include <vector>

#include "grids/boundaries/condition.hpp"
#include "grids/source.hpp"
#include "grids/tile/tile_grid.hpp"
#include "kernels/forcing/records.hpp"
#include "kernels/forcing/relaxation.hpp"

namespace ocean {

/// A Source on one tile, on the device, at one time. With a null source it holds nothing.
template <class Real>
class Prescribed {
 public:
  Prescribed() = default;

  /// A 2-D field for the nodes on one level, with its halo.
  static Prescribed on_level(const SharedSource& source, const Grid& grid, const TileGrid<Real>& tile, Node node,
                             Count k);
  /// On the tile's own nodes; a 2-D field if the source does not vary with depth.
  static Prescribed in_water(const SharedSource& source, const Grid& grid, const TileGrid<Real>& tile, Node node);
  /// In the form that a Condition has on that side. It holds nothing if the tile is far from that wall.
  static Prescribed on_side(const SharedSource& source, const Grid& grid, const TileGrid<Real>& tile, Node node,
                            Side side);

  /// What to blend to bring the values to this time [s]; nothing if they are steady. A record is uploaded when the time
  /// first needs it.
  [[nodiscard]] std::optional<RecordsToBlend<Real>> records_at(double time);
  /// Lets other threads read the records of a file that follow those of the latest time.
  void read_ahead();

  /// Of values on a side.
  [[nodiscard]] View2D<const Real> view() const {
    return View2D<const Real>(source_ ? present_.data() + origin_ : nullptr);
  }
  /// Of values in the water.
  [[nodiscard]] Given<Real> given() const {
    return has_levels_ ? Given<Real>{.by_level = View3D<const Real>(view().data())}
                       : Given<Real>{.at_all_depths = view()};
  }

 private:
  using Sampler = std::function<std::vector<Real>(Count record)>;

  struct Record {
    std::optional<Count> number;
    DeviceArray<Real> values;
  };

  Prescribed(SharedSource source, std::size_t size, int origin, bool has_levels, Sampler sample);
  static Prescribed as_field(const SharedSource& source, const Grid& grid, const TileGrid<Real>& tile, Node node,
                             const Layout& layout, const Extent& extent, Count lowest_level);
  const Real* record(Count number, Count number_to_keep);

  SharedSource source_;
  Sampler sample_;
  DeviceArray<Real> present_;
  int origin_ = 0;
  bool has_levels_ = false;
  std::array<Record, 2> records_;
  RecordBlend latest_;
  std::map<Count, std::future<std::vector<Real>>> coming_;  ///< by record
  std::optional<double> read_ahead_from_;                   ///< model time [s]
};

}  // namespace ocean
