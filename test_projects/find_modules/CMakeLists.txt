cmake_minimum_required(VERSION 3.16)
project(find_modules CXX)

# These two lines take the place of the project's own FindCUDNN.cmake. Hints such as -DCUDNN_ROOT keep working.
find_package(CudaStackCheck REQUIRED)
list(APPEND CMAKE_MODULE_PATH "${CudaStackCheck_MODULE_DIR}")

find_package(CUDNN 7 REQUIRED)

add_executable(app main.cc)
target_include_directories(app PRIVATE ${CUDNN_INCLUDE_DIRS})
target_link_libraries(app PRIVATE ${CUDNN_LIBRARIES})
