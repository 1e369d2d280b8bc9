# shellcheck shell=bash
# What scripts/setup, scripts/test and CI share. Source it from the top of the repository.

# Installs those of the Debian packages named that are missing. Elsewhere, CMake says what it cannot find.
install_packages() {
  command -v apt-get >/dev/null || return 0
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

# Installs what the build needs and configures build/. The argument is ON to make warnings errors.
configure() {
  local packages
  mapfile -t packages <scripts/packages.txt
  [[ -n ${Kokkos_ROOT:-} ]] || packages+=(libtrilinos-kokkos-dev)
  [[ -n ${OCEAN_SIM_NO_INSTALL:-} ]] || install_packages "${packages[@]}"

  # CMake keeps the Kokkos that it found first, and falls back on the system's without a word.
  if [[ -n ${Kokkos_ROOT:-} && -z $(find -L "$Kokkos_ROOT" -maxdepth 5 -name KokkosConfig.cmake -print -quit) ]]; then
    echo "Kokkos_ROOT is $Kokkos_ROOT, but no Kokkos is installed there." >&2
    return 2
  fi
  local chosen="OCEAN_KOKKOS_ROOT:INTERNAL=${Kokkos_ROOT:-}"
  grep -qsxF "$chosen" build/CMakeCache.txt || rm -rf build/CMakeCache.txt build/CMakeFiles
  cmake --preset default --no-warn-unused-cli -D"$chosen" -DOCEAN_WERROR="$1"
}

# The arguments are targets.
build() {
  cmake --build build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@"
}
