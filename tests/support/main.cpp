#include <gtest/gtest.h>

#include "core/device/runtime.hpp"
#include "core/parallel/session.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();
  const ocean::MpiSession mpi;
  const ocean::Runtime runtime(mpi.world(), {.share_gpus = true});
  return RUN_ALL_TESTS();
}
