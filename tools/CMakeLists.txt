find_package(nlohmann_json REQUIRED)

# The headers beside the sources, for the program, the tests and the benchmarks. Never installed.
add_library(firenet_headers INTERFACE)
target_include_directories(firenet_headers INTERFACE
  ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/solvers)
set(dependencies fmt::fmt hwy::hwy TBB::tbb PkgConfig::firenet_xxhash PkgConfig::firenet_gmp
                 PkgConfig::firenet_icu ${CMAKE_DL_LIBS})
target_link_libraries(firenet_headers INTERFACE
  firenet::solvers ${dependencies} nlohmann_json::nlohmann_json)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^(commands/bench/|cli/|python/|engine/plugin/open_hooks)")

# Most of the time to compile a file goes into its headers and templates. So the common headers are
# precompiled, and the files of a folder are compiled as one, whose private names must differ. A
# vector kernel includes itself, and stays apart.
foreach(source ${sources})
  string(REGEX MATCH "/([a-z]+)" folder ${source})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
endforeach()
set_source_files_properties(commands/sweep/histogram.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set(common_headers <algorithm> <chrono> <deque> <filesystem> <map> <numeric> <set> <variant> <gmpxx.h>
  <tbb/enumerable_thread_specific.h> <tbb/parallel_for.h> <tbb/parallel_pipeline.h> base/system/message.hpp)

# The cold files have no hot loop, and are compiled together with little optimisation: the folders
# that keep books or run other programs, and in any folder the reports and what handles JSON.
foreach(source ${sources})
  file(STRINGS ${source} handles_json REGEX "^#include \"base/text/json.hpp")
  if(handles_json OR source MATCHES "^(engine/job|commands/(judge|grade))/|/report[.]cpp$")
    list(APPEND cold ${source})
  endif()
endforeach()
list(REMOVE_ITEM sources ${cold})
add_library(firenet_cold OBJECT ${cold})
target_link_libraries(firenet_cold PRIVATE firenet_headers)
target_precompile_headers(firenet_cold PRIVATE ${common_headers} base/text/json.hpp)
target_compile_options(firenet_cold PRIVATE ${FIRENET_COLD})
set_target_properties(firenet_cold PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_library(firenet_tools STATIC ${sources} $<TARGET_OBJECTS:firenet_cold>)
add_library(firenet::tools ALIAS firenet_tools)
set_target_properties(firenet_tools PROPERTIES EXPORT_NAME tools UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(firenet_tools
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(firenet_tools
  PUBLIC firenet::solvers PkgConfig::firenet_gmp PRIVATE $<BUILD_INTERFACE:firenet_headers> ${dependencies})
target_precompile_headers(firenet_tools PRIVATE ${common_headers})
file(CONFIGURE OUTPUT generated/build.inc CONTENT [[
constexpr const char* kVersion = "@PROJECT_VERSION@";
constexpr const char* kCompiler = "@CMAKE_CXX_COMPILER_ID@ @CMAKE_CXX_COMPILER_VERSION@";
]] @ONLY)

add_library(firenet_internal INTERFACE)
target_link_libraries(firenet_internal INTERFACE firenet::tools firenet_headers)
# A plug-in whose steps are counted calls this function of its host.
target_link_options(firenet_internal INTERFACE LINKER:--export-dynamic-symbol=__sanitizer_cov_trace_pc)

# For the programs that host users' plug-ins.
add_library(firenet_open_hooks OBJECT EXCLUDE_FROM_ALL engine/plugin/open_hooks.cpp)
target_link_libraries(firenet_open_hooks PRIVATE firenet_headers)

# The program carries the plug-in header, for the sources that it compiles.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/firenet/plugin.h)
file(READ include/firenet/plugin.h header)
file(CONFIGURE OUTPUT generated/plugin_header.inc CONTENT "R\"header(@header@)header\"\n" @ONLY)
target_include_directories(firenet_tools PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
