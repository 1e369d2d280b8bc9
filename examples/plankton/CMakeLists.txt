cmake_minimum_required(VERSION 3.22)
project(plankton LANGUAGES CXX)
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(ocean-sim 0.1 REQUIRED)
add_executable(plankton plankton.cpp)
target_link_libraries(plankton PRIVATE ocean::forcing)
