include(CMakePackageConfigHelpers)

set(man_page ${CMAKE_CURRENT_BINARY_DIR}/firenet.1)
add_custom_command(OUTPUT ${man_page}
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man-page $<TARGET_FILE:firenet> ${man_page}
  DEPENDS firenet man-page man-page-intro.1 VERBATIM)
add_custom_target(firenet_man_page ALL DEPENDS ${man_page})

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/firenet)
write_basic_package_version_file(firenet-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS firenet)
install(TARGETS firenet_solvers firenet_tools EXPORT firenet-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../solvers/include/ ../tools/include/ TYPE INCLUDE)
install(EXPORT firenet-targets NAMESPACE firenet:: DESTINATION ${package_dir})
install(FILES firenet-config.cmake dependencies.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/firenet-config-version.cmake DESTINATION ${package_dir})
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash RENAME firenet
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ../README.md ../CHANGELOG.md ../CITATION.cff ../CONTRIBUTING.md ../LICENSE TYPE DOC)
install(FILES ../bench/standard.suite ../bench/thorough.suite
        DESTINATION ${CMAKE_INSTALL_DATADIR}/firenet)
install(DIRECTORY ../docs ../examples TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_OUTPUT_FILE_PREFIX ${PROJECT_BINARY_DIR}/packages)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
set(CPACK_PACKAGE_CONTACT "The firenet authors")
set(CPACK_PACKAGE_DESCRIPTION
  "Solvers, sweeps, benchmarks, exact counts, lookup tables and a judge.")
set(CPACK_STRIP_FILES ON)
# All but the Python module, which fits only one version of Python.
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};firenet;Unspecified;/")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the CMake package needs beyond the program, and a compiler for plug-ins.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "g++, libfmt-dev, libgmp-dev, libhwy-dev, libicu-dev, libtbb-dev, libxxhash-dev, pkg-config")
include(CPack)
