# The timing engine, which 'firenet bench' and the suites share. It is no part of the libraries, so that
# their users need no Google Benchmark.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(firenet_bench STATIC ${sources})
set_target_properties(firenet_bench PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(firenet_bench PRIVATE ${FIRENET_COLD})
target_precompile_headers(firenet_bench REUSE_FROM firenet_cold)
target_link_libraries(firenet_bench PUBLIC firenet_internal benchmark::benchmark)
