cmake_minimum_required(VERSION 3.16)
project(protobuf_app CXX)

find_package(CudaStackCheck REQUIRED COMPONENTS protobuf gflags glog)

add_custom_command(
  OUTPUT greeting.pb.cc greeting.pb.h
  COMMAND CudaStack::protoc "-I${PROJECT_SOURCE_DIR}" --cpp_out=. "${PROJECT_SOURCE_DIR}/greeting.proto"
  DEPENDS greeting.proto
  VERBATIM
)
add_executable(app main.cc greeting.pb.cc)
target_include_directories(app PRIVATE "${PROJECT_BINARY_DIR}")
# The targets bring Abseil, glog's definitions and the C++ standard that the installed releases need.
target_link_libraries(app PRIVATE CudaStack::protobuf CudaStack::gflags CudaStack::glog)
