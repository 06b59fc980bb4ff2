find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS solvers/*.cpp tools/*.cpp)
add_executable(firenet-tests ${sources})
set_target_properties(firenet-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
target_compile_options(firenet-tests PRIVATE ${FIRENET_COLD})
target_include_directories(firenet-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(firenet-tests PRIVATE firenet_bench PkgConfig::firenet_xxhash GTest::gtest_main)
target_compile_definitions(firenet-tests PRIVATE
  FIRENET_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data" FIRENET_PROGRAM="$<TARGET_FILE:firenet>")
add_dependencies(firenet-tests firenet)
gtest_discover_tests(firenet-tests TEST_FILTER -Slow* NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60)
add_test(NAME slow COMMAND firenet-tests --gtest_filter=Slow*)
set_tests_properties(slow PROPERTIES LABELS slow)

# It replaces operator new, and so stays apart from the other tests and from the sanitizers.
add_executable(firenet-allocation-test allocation_test.cpp)
target_link_libraries(firenet-allocation-test PRIVATE firenet::solvers GTest::gtest_main)
add_test(NAME allocation COMMAND firenet-allocation-test)
set_tests_properties(allocation PROPERTIES LABELS release-only)

# scripts/test-arm runs the same program on Arm.
add_executable(firenet-kernels kernels.cpp)
target_link_libraries(firenet-kernels PRIVATE firenet_internal)
add_test(NAME kernels COMMAND firenet-kernels)

option(FIRENET_FUZZ "Build the libFuzzer target, which needs clang" OFF)
add_library(firenet_fuzz_reader OBJECT fuzz_reader.cpp)
target_link_libraries(firenet_fuzz_reader PUBLIC firenet_internal)
if(FIRENET_FUZZ)
  add_executable(firenet-fuzz)
  target_link_libraries(firenet-fuzz PRIVATE firenet_fuzz_reader -fsanitize=fuzzer)
endif()

# The tests of the program are in Python. Debian's modules serve only /usr/bin/python3.
foreach(candidate python3 /usr/bin/python3)
  execute_process(COMMAND ${candidate} -c "import matplotlib, numpy, pandas, pytest, sys; print(sys.executable)"
    OUTPUT_VARIABLE python RESULT_VARIABLE failed OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(NOT failed)
    break()
  endif()
endforeach()
if(failed)
  message(FATAL_ERROR "The tests need Python 3 with matplotlib, numpy, pandas and pytest. "
                      "Run scripts/test, or configure with -DFIRENET_TESTS=OFF.")
endif()

set(pytest ${python} -B -m pytest -q -p no:cacheprovider)
add_test(NAME program.slow COMMAND ${pytest} -k slowly ${CMAKE_CURRENT_SOURCE_DIR}/program)
set_tests_properties(program.slow PROPERTIES LABELS slow ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")

file(GLOB program_tests CONFIGURE_DEPENDS program/test_*.py)
foreach(file ${program_tests})
  cmake_path(GET file STEM name)
  if(name STREQUAL test_bench AND NOT FIRENET_BENCH)
    continue()
  endif()
  add_test(NAME program.${name} COMMAND ${pytest} -k "not slowly" ${file})
  set_tests_properties(program.${name} PROPERTIES
    ENVIRONMENT "FIRENET_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}")
  if(name MATCHES "test_(bench|docs|install|resources|suite)")
    set_tests_properties(program.${name} PROPERTIES LABELS release-only)
  endif()
endforeach()

if(TARGET firenet_python)
  add_executable(firenet-print-space print_space.cpp)
  target_compile_options(firenet-print-space PRIVATE -O0)
  target_link_libraries(firenet-print-space PRIVATE firenet::tools nlohmann_json::nlohmann_json)
  get_target_property(python firenet_python PYTHON)
  set(pytest ${python} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
  add_test(NAME python COMMAND ${pytest} -k "not slowly")
  add_test(NAME python.slow COMMAND ${pytest} -k slowly)
  set_tests_properties(python python.slow PROPERTIES
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;FIRENET_BUILD=${PROJECT_BINARY_DIR}")
  set_tests_properties(python.slow PROPERTIES LABELS slow)
endif()
