# What a model of given settings holds and needs. It links no device code, so plans can be checked without a GPU.
file(GLOB registry_sources CONFIGURE_DEPENDS registry/*.cpp)
add_library(ocean_registry STATIC ${registry_sources})
target_link_libraries(ocean_registry PUBLIC ocean_grids)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${registry_sources})
add_library(ocean_model STATIC ${sources})
target_link_libraries(ocean_model PUBLIC ocean_registry ocean_kernels)
ocean_precompile(ocean_model)
