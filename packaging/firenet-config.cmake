# Defines firenet::solvers and firenet::tools. Both are static, so their dependencies are found too.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/firenet-targets.cmake)
