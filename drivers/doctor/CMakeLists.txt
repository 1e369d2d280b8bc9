ocean_layer(doctor)
find_package(nlohmann_json REQUIRED)
target_link_libraries(ocean_doctor PUBLIC ocean_core PRIVATE nlohmann_json::nlohmann_json PkgConfig::netcdf)
target_link_libraries(ocean_doctor_device PUBLIC ocean_grids_device)
set_source_files_properties(diagnosis.cpp PROPERTIES COMPILE_OPTIONS -Og)  # its JSON library takes long to optimise
set_source_files_properties(facts.cpp PROPERTIES COMPILE_DEFINITIONS
  "OCEAN_CPU=\"${OCEAN_CPU}\";OCEAN_CPU_ARCHITECTURE=\"${OCEAN_CPU_ARCHITECTURE}\";OCEAN_CPU_FEATURES=\"${OCEAN_CPU_FEATURES}\";OCEAN_CUDA_TOOLKIT=${OCEAN_CUDA_TOOLKIT};OCEAN_CUDA_CAPABILITY=${OCEAN_CUDA_CAPABILITY}")
