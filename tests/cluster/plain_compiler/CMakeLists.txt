# Finds the model's libraries as a site may offer them, and builds a C++ program that calls MPI and UDUNITS-2.
cmake_minimum_required(VERSION 3.22)
project(plain-compiler LANGUAGES C CXX)

# Only Debian's UDUNITS-2 has a file for pkg-config. This one hides it, and cannot be used.
file(WRITE ${PROJECT_BINARY_DIR}/udunits.pc "Name: udunits\nDescription:\nVersion: 0\nRequires: no-such-package\n")
set(ENV{PKG_CONFIG_PATH} "${PROJECT_BINARY_DIR}:$ENV{PKG_CONFIG_PATH}")
include(../../../cmake/dependencies.cmake)

file(WRITE ${PROJECT_BINARY_DIR}/calls.cpp [[
#include <mpi.h>
#include <udunits2.h>
int main() {
  int started = 1;
  MPI_Initialized(&started);
  return started + ut_get_status();
}
]])
add_executable(calls ${PROJECT_BINARY_DIR}/calls.cpp)
target_link_libraries(calls PRIVATE ocean::mpi ocean::udunits)
