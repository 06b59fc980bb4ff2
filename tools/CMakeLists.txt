find_package(nlohmann_json REQUIRED)

# The headers beside the sources, for the program, the tests and the benchmarks. Never installed.
add_library(firenet_internal INTERFACE)
target_include_directories(firenet_internal INTERFACE
  ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/solvers)
target_link_libraries(firenet_internal INTERFACE firenet::tools
  fmt::fmt hwy::hwy TBB::tbb nlohmann_json::nlohmann_json PkgConfig::firenet_gmp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
list(REMOVE_ITEM sources ${cli_sources})

add_library(firenet_tools STATIC ${sources})
add_library(firenet::tools ALIAS firenet_tools)
set_target_properties(firenet_tools PROPERTIES EXPORT_NAME tools)
target_include_directories(firenet_tools
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/solvers)
target_link_libraries(firenet_tools
  PUBLIC firenet::solvers
  PRIVATE fmt::fmt hwy::hwy TBB::tbb PkgConfig::firenet_xxhash PkgConfig::firenet_gmp
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(support/context.cpp PROPERTIES COMPILE_DEFINITIONS
  "FIRENET_VERSION=\"${PROJECT_VERSION}\";FIRENET_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
