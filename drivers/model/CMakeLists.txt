file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ocean_model STATIC ${sources})
target_link_libraries(ocean_model PUBLIC ocean_kernels)
ocean_precompile(ocean_model)
