file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
ocean_device_library(ocean_kernels ${sources})
target_link_libraries(ocean_kernels PUBLIC ocean_grids ocean_grids_device)
