cmake_minimum_required(VERSION 3.20)
project(packet_pipeline CXX)
include(../hotpath.cmake OPTIONAL)

add_library(packet_pipeline INTERFACE)
target_include_directories(packet_pipeline INTERFACE include)
target_compile_features(packet_pipeline INTERFACE cxx_std_20)

if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  return()
endif()

find_package(absl REQUIRED)
add_library(ladder src/ladder.cpp)
target_include_directories(ladder PUBLIC src)
target_link_libraries(ladder PUBLIC packet_pipeline PRIVATE absl::flat_hash_map)
# Under a sanitizer, Abseil's tables would otherwise get fields that the compiled library knows nothing of.
target_compile_definitions(ladder PRIVATE NDEBUG_SANITIZER)

add_executable(program src/main.cpp)
target_link_libraries(program ladder)

find_package(doctest QUIET)
if(doctest_FOUND)
  add_executable(tests tests/tests.cpp)
  target_link_libraries(tests ladder doctest::doctest)
endif()

if(TARGET hotpath)
  add_executable(bench bench/climb.cpp)
  target_link_libraries(bench ladder hotpath)
endif()
