# Everything that the build and the tests need, for a machine without root:
#   micromamba create -f environment.yml && micromamba run -n firenet scripts/test
name: firenet
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - cli11
  - fmt
  - gmp
  - icu
  - libhwy
  - nlohmann_json
  - tbb-devel
  - xxhash
  - gtest
  - benchmark
  - igraph
  - suitesparse
  - python
  - joblib
  - matplotlib-base
  - numpy
  - pandas
  - pytest
  - mypy
  - pip
  - pybind11
  - scikit-build-core
