#include "core/fields/kokkos_view.hpp"
#include "core/loops/point.hpp"
#include "tests/kernels/random_tile.hpp"

namespace ocean::test {
namespace {

static_assert(sizeof(View3D<const double, fcc>) == sizeof(double*));
static_assert(std::is_convertible_v<View3D<double, fcc>, View3D<const double>>);
static_assert(!std::is_convertible_v<View3D<double, fcc>, View3D<double, cfc>>);
static_assert(!std::is_convertible_v<View3D<double>, View3D<double, ccc>>);
static_assert(!std::is_convertible_v<View3D<double, ccc>, View2D<double, ccc>>);

TEST(Field, RefusesAViewOfAnotherPlaceOrRank) {
  RandomTile tile(1, 2, false);
  const Field<double> u = tile.noise(fcc, 3, 1);
  const auto as_v = [](View3D<const double, cfc> view) { return view.data(); };
  const auto as_map = [](View2D<const double, fcc> view) { return view.data(); };
  EXPECT_THROW(as_v(u), std::logic_error);
  EXPECT_THROW(as_map(u), std::logic_error);
  EXPECT_EQ(as_v(u.lent(cfc)), u.data());
}

TEST(Field, HasTheSameNodesInItsKokkosView) {
  RandomTile tile(2, 2, false);
  const Field<double> field = tile.noise(ccc, 3, 1);
  const View3D<const double, ccc> view = field;
  EXPECT_EQ(kokkos_view(field)(4, 7, 9), view(Point<double>::at(tile.geometry().strides, 9, 7, 4)));
  EXPECT_EQ(kokkos_view(field).extent_int(0), tile.geometry().nz);
}

}  // namespace
}  // namespace ocean::test
