find_package(CLI11 REQUIRED)

# As objects of a library, they have the flags of the precompiled header.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources solve.cpp)
add_library(firenet_commands OBJECT ${sources})
target_link_libraries(firenet_commands PUBLIC firenet_bench CLI11::CLI11)
target_compile_options(firenet_commands PRIVATE ${FIRENET_COLD})
target_precompile_headers(firenet_commands REUSE_FROM firenet_cold)
set_target_properties(firenet_commands PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(parse.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The program carries the built-in suites.
foreach(name standard thorough)
  set(suite ${PROJECT_SOURCE_DIR}/bench/${name}.suite)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${suite})
  file(READ ${suite} lines)
  file(CONFIGURE OUTPUT generated/${name}_suite.inc CONTENT "R\"suite(@lines@)suite\"\n" @ONLY)
endforeach()
target_include_directories(firenet_commands PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# solve has a loop over boards, and so is optimised in full.
add_library(firenet_solve OBJECT solve.cpp)
target_link_libraries(firenet_solve PRIVATE firenet_internal)
target_precompile_headers(firenet_solve REUSE_FROM firenet_tools)

add_executable(firenet)
target_link_libraries(firenet PRIVATE firenet_solve firenet_commands firenet_open_hooks)
# Installed, it still finds libraries outside the system's folders, as in a conda environment.
set_target_properties(firenet PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

file(GLOB_RECURSE layered CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/solvers/*pp ${PROJECT_SOURCE_DIR}/tools/*pp ${PROJECT_SOURCE_DIR}/bench/*pp)
set(check_layers ${PROJECT_SOURCE_DIR}/packaging/check-layers.cmake)
add_custom_command(OUTPUT layers.checked
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${check_layers}
  COMMAND ${CMAKE_COMMAND} -E touch layers.checked
  DEPENDS ${layered} ${check_layers} COMMENT "Checking the layers" VERBATIM)
add_custom_target(firenet_layers DEPENDS layers.checked)
add_dependencies(firenet firenet_layers)
