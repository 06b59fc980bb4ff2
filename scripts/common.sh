# shellcheck shell=bash
# What the scripts share: finding the checkout, installing packages and building.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

program_packages=(g++ cmake ninja-build pkg-config libbenchmark-dev libcli11-dev libfmt-dev libgmp-dev libhwy-dev libicu-dev
  libtbb-dev libxxhash-dev nlohmann-json3-dev)
# shellcheck disable=SC2034 # The scripts that source this file use it.
all_packages=("${program_packages[@]}" libgtest-dev libigraph-dev
  libsuitesparse-dev python3-joblib python3-matplotlib python3-numpy python3-pandas
  python3-pytest mypy pybind11-dev python3-dev)

say() { echo "firenet: $*" >&2; }

die() {
  say "$@"
  exit 2
}

# Highway installs a CMake package from 1.0.4 on, and in Debian's 1.0.3.
require_highway() {
  local version
  version=$(LC_ALL=C apt-cache policy libhwy-dev | awk '/Candidate: [0-9]/ {print $2}')
  dpkg --compare-versions "${version:-0}" ge 1.0.3 ||
    die "firenet needs Highway 1.0.3 or later, as in Debian 12 and Ubuntu 24.04, and this system" \
      "offers ${version:-none}. Nothing was installed; use environment.yml, as docs/install.md shows"
}

# Installs those of the Debian packages that are missing. Elsewhere, and in the conda environment of
# environment.yml, it checks for the programs, and leaves it to CMake to name a missing library.
need() {
  local name missing=() as_root=()
  if [[ -d ${CONDA_PREFIX:-/nonexistent}/include/hwy ]] || ! command -v apt-get >/dev/null; then
    for name in cmake ninja pkg-config "${CXX:-c++}"; do
      command -v "$name" >/dev/null || missing+=("$name")
    done
    ((${#missing[@]} == 0)) || die "missing: ${missing[*]}. Install the likes of $*, or use environment.yml"
    return
  fi
  for name in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] || missing+=("$name")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "missing: ${missing[*]}. Install them as root, or use environment.yml"
    as_root=(sudo)
  fi
  quietly "${as_root[@]}" apt-get update || say "going on with the package lists as they are"
  [[ " $* " != *" libhwy-dev "* ]] || require_highway
  say "installing ${missing[*]}"
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends "${missing[@]}"
}

# Shows what a command printed only if it fails. It gets none of the script's input.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    echo "$output" >&2
    return 2
  }
}

with_progress() {
  say "building, which takes two or three minutes on two cores"
  "$@" >&2 </dev/null || return 2
}

# Builds only the program, unless the release build is set up for more.
build_program() {
  need "${program_packages[@]}"
  local show=quietly
  [[ -x $root/build/release/bin/firenet ]] || show=with_progress
  [[ -f $root/build/release/build.ninja ]] ||
    quietly cmake -S "$root" --preset release -DFIRENET_TESTS=OFF -DFIRENET_BENCH=OFF \
      -DFIRENET_PYTHON=OFF
  $show cmake --build "$root/build/release" --parallel "$(nproc)" --target firenet firenet_man_page
}

# Usage: build PRESET [TARGET]
build() {
  need "${all_packages[@]}"
  quietly cmake -S "$root" --preset "$1"
  cmake --build "$root/build/$1" --target "${2:-all}" >&2
}

# The first Python that has the module: Debian's packages serve only /usr/bin/python3.
python_with() {
  local python
  for python in python3 /usr/bin/python3; do
    if "$python" -c "import $1" 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  die "missing: the Python module $1"
}
