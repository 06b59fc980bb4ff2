# Debian's NumPy serves only /usr/bin/python3, which may not be the first on the path.
if(NOT DEFINED Python_EXECUTABLE AND NOT EXISTS "$ENV{CONDA_PREFIX}/include/hwy" AND EXISTS /usr/bin/python3)
  set(Python_EXECUTABLE /usr/bin/python3)
endif()
if(SKBUILD)
  set(required REQUIRED)
endif()
find_package(Python 3.9 ${required} COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_package(pybind11 2.10 CONFIG QUIET ${required})
endif()
if(NOT pybind11_FOUND)
  message(STATUS "Python's headers or pybind11 were not found: the module is left out")
  return()
endif()

# The package is put together in python/firenet, so that it can be imported from the build folder.
set(package ${PROJECT_BINARY_DIR}/python/firenet)
file(GLOB files CONFIGURE_DEPENDS firenet/*.py firenet/*.pyi firenet/py.typed)
file(COPY ${files} DESTINATION ${package})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
Python_add_library(firenet_python MODULE WITH_SOABI ${sources})
target_link_libraries(firenet_python PRIVATE firenet_internal pybind11::headers)
target_link_options(firenet_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(firenet_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} UNITY_BUILD ON CXX_VISIBILITY_PRESET hidden
  INSTALL_RPATH_USE_LINK_PATH ON PYTHON ${Python_EXECUTABLE})

add_executable(firenet-helper helper/main.cpp)
target_link_libraries(firenet-helper PRIVATE firenet_internal firenet_open_hooks)
set_target_properties(firenet-helper PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${package} INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(firenet_python firenet-helper)

if(SKBUILD)
  set(destination firenet)
else()
  cmake_path(GET Python_SITEARCH FILENAME packages)
  set(destination lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/${packages}/firenet)
endif()
install(TARGETS firenet_python firenet-helper DESTINATION ${destination} COMPONENT python OPTIONAL)
install(FILES ${files} DESTINATION ${destination} COMPONENT python)
