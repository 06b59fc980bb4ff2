# What the two libraries link against.
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(firenet_xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(firenet_gmp REQUIRED IMPORTED_TARGET gmpxx)
