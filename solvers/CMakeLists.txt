# Globbed, so that a new solver needs no line here.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(firenet_solvers STATIC ${sources})
add_library(firenet::solvers ALIAS firenet_solvers)
set_target_properties(firenet_solvers PROPERTIES EXPORT_NAME solvers)
target_compile_features(firenet_solvers PUBLIC cxx_std_20)
target_include_directories(firenet_solvers
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(firenet_solvers PRIVATE fmt::fmt hwy::hwy)

# The small files of core/ are compiled as one, which saves reading their headers again.
file(GLOB core CONFIGURE_DEPENDS core/*.cpp certificate/*.cpp)
set_source_files_properties(${core} PROPERTIES UNITY_GROUP core)
set_target_properties(firenet_solvers PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
