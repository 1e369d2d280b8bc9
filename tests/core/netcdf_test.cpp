#include <gtest/gtest.h>

#include "core/error.hpp"
#include "core/netcdf/file.hpp"
#include "tests/support/scratch_folder.hpp"

namespace ocean::netcdf {
namespace {

class NetcdfFile : public testing::TestWithParam<Format> {
 protected:
  void SetUp() override {
    const File file = File::create(path, GetParam());
    file.add_dimension({"y", 2});
    file.add_dimension({"x", 3});
    const Variable eta = file.add_variable("eta", {"y", "x"});
    eta.attributes().set("units", "m");
    file.attributes().set("step", 7, Type::i32);
    file.end_definitions();
    eta.write({{0, 2}, {0, 3}}, std::vector<double>{1, 2, 3, 4, 5, 6});
    file.close();
  }

  test::ScratchFolder folder;
  std::string path = folder / "file.nc";
};

TEST_P(NetcdfFile, ReadsBackWhatWasWritten) {
  const Variable eta = File::open(path).variable("eta");
  std::vector<double> corner(2);
  eta.read({{1, 2}, {1, 3}}, corner);

  EXPECT_EQ(corner, (std::vector<double>{5, 6}));
  EXPECT_EQ(eta.dimensions(), (std::vector<Dimension>{{"y", 2}, {"x", 3}}));
  EXPECT_EQ(eta.attributes().text("units"), "m");
  EXPECT_EQ(File::open(path).attributes().numbers("step"), std::vector<double>{7});
}

TEST_P(NetcdfFile, IsRefusedWhenOneByteIsMissing) {
  std::filesystem::resize_file(path, std::filesystem::file_size(path) - 1);
  EXPECT_THROW(File::open(path), InputError);
}

INSTANTIATE_TEST_SUITE_P(Formats, NetcdfFile,
                         testing::Values(Format::classic_64bit_offset, Format::classic_64bit_data, Format::netcdf4));

}  // namespace
}  // namespace ocean::netcdf
