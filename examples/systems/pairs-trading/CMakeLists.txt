cmake_minimum_required(VERSION 3.20)
project(pairs_trading CXX)
include(../hotpath.cmake OPTIONAL)

add_library(pairs_trading INTERFACE)
target_include_directories(pairs_trading INTERFACE include)
target_compile_features(pairs_trading INTERFACE cxx_std_20)

if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  return()
endif()

add_executable(program src/main.cpp)
target_link_libraries(program pairs_trading)

find_package(doctest QUIET)
if(doctest_FOUND)
  add_executable(tests tests/files.cpp tests/trading.cpp)
  target_include_directories(tests PRIVATE bench)
  target_link_libraries(tests pairs_trading doctest::doctest)
  target_compile_options(tests PRIVATE -mavx2)
endif()

if(TARGET hotpath)
  add_executable(bench bench/main.cpp)
  target_link_libraries(bench pairs_trading hotpath)
  target_compile_options(bench PRIVATE -mavx2)
endif()
