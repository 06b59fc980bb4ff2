cmake_minimum_required(VERSION 3.22)
project(firenet VERSION 1.4.0 LANGUAGES CXX
        DESCRIPTION "Exhaustive research and benchmarking on the Fire Net puzzle")

option(FIRENET_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wshadow
                    -fno-semantic-interposition $<$<BOOL:${FIRENET_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # False alarms within std::string: GCC bug 105651.
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # By default GCC collects its garbage from 128 MiB on, which takes a quarter of its time.
  add_compile_options(--param=ggc-min-heapsize=786432)
endif()
# The kernels keep vectors in arrays, and so need their size at compile time: Arm uses NEON. Processors
# with only SSSE3 are too few for a copy of each kernel.
add_compile_definitions("HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# For code that is slow to compile and never hot.
set(FIRENET_COLD $<$<CONFIG:Release>:-Og> $<$<CONFIG:Debug>:-O0>)

include(GNUInstallDirs)
macro(firenet_find)
  find_package(${ARGN} REQUIRED)
endmacro()
macro(firenet_find_module prefix module)
  pkg_check_modules(${prefix} REQUIRED IMPORTED_TARGET ${module})
endmacro()
include(packaging/dependencies.cmake)

add_subdirectory(solvers)
add_subdirectory(tools)

# For pip, firenet is just the Python module, and within another project just its two libraries.
if(SKBUILD)
  add_subdirectory(tools/python)
elseif(PROJECT_IS_TOP_LEVEL)
  option(FIRENET_TESTS "Build the tests" ON)
  option(FIRENET_BENCH "Build the benchmark suites" ON)
  option(FIRENET_PYTHON "Build the Python module, if pybind11 is found" OFF)
  find_package(benchmark REQUIRED)
  add_subdirectory(tools/commands/bench)
  if(FIRENET_BENCH)
    add_subdirectory(bench)
  endif()
  add_subdirectory(tools/cli)
  if(FIRENET_PYTHON)
    add_subdirectory(tools/python)
  endif()
  add_subdirectory(packaging)
  if(FIRENET_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
