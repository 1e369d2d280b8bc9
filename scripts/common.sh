# shellcheck shell=bash
# What scripts/setup, scripts/test and CI share. Source it from the top of the repository.

# Installs those of the Debian packages named that are missing. Elsewhere, CMake says what it cannot find.
install_packages() {
  [[ -z ${OCEAN_SIM_NO_INSTALL:-} ]] && command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs a file of Python requirements in .venv/, and puts that first on the PATH.
install_python_packages() {
  [[ -z ${OCEAN_SIM_NO_INSTALL:-} ]] || return 0
  install_packages python3-venv
  [[ -x .venv/bin/pip ]] || python3 -m venv .venv
  .venv/bin/pip install --quiet --requirement "$1"
  export PATH="$PWD/.venv/bin:$PATH"
}

# Installs what the build needs and configures build/. OCEAN_WERROR=ON makes warnings errors.
configure() {
  local packages
  mapfile -t packages <scripts/packages.txt
  [[ -n ${Kokkos_ROOT:-} ]] || packages+=(libtrilinos-kokkos-dev)
  install_packages "${packages[@]}"

  # CMake keeps the Kokkos that it found first, and falls back on the system's without a word.
  if [[ -n ${Kokkos_ROOT:-} && -z $(find -L "$Kokkos_ROOT" -maxdepth 5 -name KokkosConfig.cmake -print -quit) ]]; then
    echo "Kokkos_ROOT is $Kokkos_ROOT, but no Kokkos is installed there." >&2
    return 2
  fi
  local chosen="OCEAN_KOKKOS_ROOT:INTERNAL=${Kokkos_ROOT:-}"
  grep -qsxF "$chosen" build/CMakeCache.txt || rm -rf build/CMakeCache.txt build/CMakeFiles
  cmake --preset default --no-warn-unused-cli -D"$chosen" -DOCEAN_WERROR="${OCEAN_WERROR:-OFF}"
}

# The arguments are targets.
build() {
  cmake --build build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@"
}
