add_subdirectory(model)
add_subdirectory(doctor)

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB case_files CONFIGURE_DEPENDS settings/cases/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${case_files})
foreach(case_file IN LISTS case_files)
  cmake_path(GET case_file STEM name)
  file(READ ${case_file} text)
  string(APPEND case_list "\n{\"${name}\", R\"toml(${text})toml\"},")
endforeach()
configure_file(settings/built_in_cases.cpp.in built_in_cases.cpp @ONLY)

# From the user's words to a checked plan. It links no device code.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS settings/*.cpp input/*.cpp setup/*.cpp commands/*.cpp)
add_library(ocean_setup STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/built_in_cases.cpp)
target_link_libraries(ocean_setup PUBLIC ocean_registry PRIVATE $<BUILD_INTERFACE:CLI11::CLI11> tomlplusplus::tomlplusplus
  PkgConfig::muparser ocean::udunits Threads::Threads)
ocean_precompile(ocean_setup)
# These loop over no cells, so optimising them would cost more time than it saves.
file(GLOB text_sources settings/*.cpp settings/rows/*.cpp setup/*.cpp commands/*.cpp run/*.cpp)
list(FILTER text_sources EXCLUDE REGEX "/(compare|scales)\\.cpp$")
set_source_files_properties(${text_sources} PROPERTIES COMPILE_OPTIONS -Og)

# From a plan to its results.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS run/*.cpp output/*.cpp checkpoint/*.cpp library/*.cpp)
add_library(ocean_run STATIC ${sources})
target_link_libraries(ocean_run PUBLIC ocean_setup ocean_model
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads)
ocean_precompile(ocean_run)

add_executable(ocean-sim-engine main/engine.cpp)
target_link_libraries(ocean-sim-engine PRIVATE ocean_run ocean_doctor_device)
add_executable(ocean-sim main/front.cpp)
target_link_libraries(ocean-sim PRIVATE ocean_setup ocean_doctor)
