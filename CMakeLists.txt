cmake_minimum_required(VERSION 3.16...4.0)

# Inside another project, the engine must not get that project's compiler or flags, and is needed before anything is
# built. So all that add_subdirectory and FetchContent do is to make the package available.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(
    CudaStackCheck_DIR
    "${CMAKE_CURRENT_SOURCE_DIR}/cmake"
    CACHE PATH
    "The directory of CudaStackCheckConfig.cmake"
    FORCE
  )
  include(cmake/detail/functions.cmake)
  return()
endif()

include(cmake/detail/version.cmake)
project(CudaStackCheck VERSION ${CudaStackCheck_VERSION} LANGUAGES CXX)

option(CSC_BUILD_TESTS "Build the tests" OFF)
option(CSC_SANITIZE "With Clang: only the unit tests and the fuzz targets, under ASan and UBSan" OFF)
option(CSC_UNITY "Compile several files as one, which is three times as fast from scratch" ON)
option(CSC_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  # The engine mostly waits for compilers, so the build type that compiles fastest will do.
  set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_UNITY_BUILD ${CSC_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)

include(FetchContent)
find_package(nlohmann_json 3.9 QUIET)
if(nlohmann_json_FOUND)
  # CMake never passes /usr/include to a compiler, and one with a sysroot of its own, such as conda's, does not look
  # there. A link to this one library gives it the headers without those of the system's C library.
  get_target_property(json_include_dirs nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
  if("/usr/include" IN_LIST json_include_dirs)
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/json")
    file(CREATE_LINK /usr/include/nlohmann "${PROJECT_BINARY_DIR}/json/nlohmann" SYMBOLIC)
    set_property(
      TARGET nlohmann_json::nlohmann_json
      PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_BINARY_DIR}/json"
    )
  endif()
else()
  FetchContent_Declare(
    nlohmann_json
    URL https://github.com/nlohmann/json/releases/download/v3.11.3/json.tar.xz
    URL_HASH SHA256=d6c65aca6b1ed68e7a182f4757257b107ae403032760ed6ef121c9d55e81757d
  )
  set(JSON_Install OFF)
  FetchContent_MakeAvailable(nlohmann_json)
endif()

if(CSC_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

add_library(csc_warnings INTERFACE)
target_compile_options(csc_warnings INTERFACE -Wall -Wextra -Wshadow $<$<BOOL:${CSC_WARNINGS_AS_ERRORS}>:-Werror>)

# Makes the directory src/NAME the library csc_NAME, which may use the directories that follow its name and all that
# those use. Where no engine is installed, src/cli/on_the_spot/compile.sh compiles most of the same files.
function(csc_add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  add_library(csc_${name} STATIC ${sources})
  target_include_directories(csc_${name} PUBLIC src)
  target_compile_definitions(csc_${name} PUBLIC CSC_VERSION="${PROJECT_VERSION}")
  target_compile_options(csc_${name} PRIVATE -Wconversion)
  list(TRANSFORM ARGN PREPEND csc_ OUTPUT_VARIABLE lower_layers)
  target_link_libraries(csc_${name} PUBLIC ${lower_layers} PRIVATE csc_warnings)
endfunction()

csc_add_layer(util)
csc_add_layer(model util)
csc_add_layer(platform model)
csc_add_layer(components model)
csc_add_layer(diagnose components)
csc_add_layer(gather components platform)
csc_add_layer(builds gather)
csc_add_layer(fix diagnose gather)
csc_add_layer(output components platform)
csc_add_layer(commands builds fix output)
csc_add_layer(cli commands)
target_link_libraries(csc_builds PRIVATE nlohmann_json::nlohmann_json)
target_link_libraries(csc_output PRIVATE nlohmann_json::nlohmann_json)
# These see every byte of a log.
set_source_files_properties(
  src/gather/logs/log_reader.cc
  src/gather/logs/log_lines.cc
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:MinSizeRel>:-O2>
)

add_executable(cuda-stack-check src/cli/main.cc)
target_link_libraries(cuda-stack-check PRIVATE csc_cli csc_warnings)

# The engine has to start in the environments that it diagnoses, such as one with an old libstdc++ on LD_LIBRARY_PATH.
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LINK_OPTIONS -static)
check_cxx_source_compiles("#include <string>\nint main() { return std::stoi(\"0\"); }" CSC_CAN_LINK_STATICALLY)
unset(CMAKE_REQUIRED_LINK_OPTIONS)
if(CSC_CAN_LINK_STATICALLY)
  target_link_options(cuda-stack-check PRIVATE -static)
else()
  message(WARNING "This toolchain cannot link statically, so the engine will not start under an old libstdc++.")
endif()

# pip puts a wheel's scripts into the environment's bin and its data at the top, which gives the same layout.
set(bin_dir bin)
set(share_dir share)
if(SKBUILD)
  set(bin_dir "${SKBUILD_SCRIPTS_DIR}")
  set(share_dir "${SKBUILD_DATA_DIR}/share")
endif()
install(TARGETS cuda-stack-check RUNTIME DESTINATION "${bin_dir}")
install(DIRECTORY cmake/ DESTINATION "${share_dir}/cmake/CudaStackCheck")
install(FILES LICENSE NOTICE README.md DESTINATION "${share_dir}/doc/cuda-stack-check")
install(DIRECTORY share/ DESTINATION "${share_dir}")
install(DIRECTORY docs DESTINATION "${share_dir}/doc/cuda-stack-check")

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME cuda-stack-check)
set(CPACK_PACKAGE_FILE_NAME "cuda-stack-check-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Checks that a CUDA stack will build and start, without a GPU")
set(CPACK_PACKAGE_DESCRIPTION "A command and a CMake package for CUDA, cuDNN, TensorRT, protobuf, gflags and glog.")
set(CPACK_PACKAGE_CONTACT "The CudaStackCheck project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++ | clang")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE arm64)
endif()
include(CPack)

if(CSC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
