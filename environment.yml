# Everything but Kokkos, without root:  micromamba create --file environment.yml  (or conda env create)
# Across nodes, use the site's MPI and compilers in place of these; docs/clusters.md says how.
name: ocean-sim
channels:
  - conda-forge
  - nodefaults
dependencies:
  # To build
  - cmake >=3.22
  - gcc
  - gxx
  - ninja
  - pkg-config
  - cli11
  - fmt
  - libnetcdf
  - muparser
  - nlohmann_json
  - openmpi
  - tomlplusplus
  - udunits2
  # For the scripts
  - python >=3.11
  - matplotlib-base
  - netcdf4
  - numpy
  - scipy
  - xarray
  # For the tests
  - gsw
  - gtest
  - pytest >=8.4
  - strace
  - pip
  - pip:
      - compliance-checker
variables:
  OCEAN_SIM_NO_INSTALL: "1"  # scripts/setup and scripts/test then need neither apt nor pip
