find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(firenet ${sources})
target_link_libraries(firenet PRIVATE firenet_internal CLI11::CLI11)
# Installed, it still finds libraries outside the system's folders, as in a conda environment.
set_target_properties(firenet PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
