find_package(GTest 1.10 CONFIG QUIET)
if(NOT TARGET GTest::gmock_main)
  set(INSTALL_GTEST OFF)
  FetchContent_Declare(
    googletest
    URL https://github.com/google/googletest/archive/refs/tags/v1.14.0.tar.gz
    URL_HASH SHA256=8ad598c73ad796e0d8280b082cebd82a630d73e73cd3c70057938a6501bba5d7
  )
  FetchContent_MakeAvailable(googletest)
endif()

# The tests use the product as installed.
set(stage "${CMAKE_CURRENT_BINARY_DIR}/stage")
add_custom_target(
  csc_stage
  ALL
  COMMAND "${CMAKE_COMMAND}" -E remove_directory "${stage}"
  COMMAND
    "${CMAKE_COMMAND}" "-DCMAKE_INSTALL_PREFIX=${stage}" -DBUILD_TYPE=$<CONFIG> -P
    "${PROJECT_BINARY_DIR}/cmake_install.cmake"
  VERBATIM
)
add_dependencies(csc_stage cuda-stack-check)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cc)
list(FILTER test_sources EXCLUDE REGEX "_main\\.cc$|/tests/rules/[^/]*$")
if(CSC_SANITIZE)
  list(FILTER test_sources INCLUDE REGEX "/tests/(unit|harness|fuzz)/[^/]*$")
  add_executable(csc_fuzz fuzz/libfuzzer_main.cc fuzz/targets.cc)
  target_include_directories(csc_fuzz PRIVATE .)
  target_link_libraries(csc_fuzz PRIVATE csc_cli csc_warnings -fsanitize=fuzzer)
endif()
add_executable(csc_tests ${test_sources})
target_include_directories(csc_tests PRIVATE .)
target_compile_definitions(
  csc_tests
  PRIVATE CSC_STAGE="${stage}" CSC_CHECKOUT="${PROJECT_SOURCE_DIR}" CSC_CMAKE="${CMAKE_COMMAND}"
)
# The tests wait for compilers; optimising them would only slow the build.
target_compile_options(csc_tests PRIVATE -O0)
target_link_libraries(csc_tests PRIVATE csc_cli csc_warnings nlohmann_json::nlohmann_json GTest::gmock_main)

# The rules are tested from hand-built facts. That this links without platform/ and gather/ shows that no rule looks at
# the machine.
file(GLOB rule_test_sources CONFIGURE_DEPENDS rules/*.cc)
add_executable(csc_rule_tests ${rule_test_sources})
target_include_directories(csc_rule_tests PRIVATE .)
target_compile_options(csc_rule_tests PRIVATE -O0)
target_link_libraries(csc_rule_tests PRIVATE csc_diagnose csc_warnings GTest::gmock_main)

# For scripts/update-generated-files.
add_executable(
  csc_write_lists
  EXCLUDE_FROM_ALL
  components/write_lists_main.cc
  components/generated_lists.cc
  packages/generated_manual.cc
)
target_include_directories(csc_write_lists PRIVATE .)
target_link_libraries(csc_write_lists PRIVATE csc_cli csc_warnings)

include(GoogleTest)
gtest_discover_tests(csc_rule_tests)
gtest_discover_tests(csc_tests PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]" TIMEOUT 600)
