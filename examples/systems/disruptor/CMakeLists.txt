cmake_minimum_required(VERSION 3.20)
project(disruptor CXX)
include(../hotpath.cmake OPTIONAL)

find_package(Threads REQUIRED)
add_library(disruptor INTERFACE)
target_include_directories(disruptor INTERFACE include)
target_compile_features(disruptor INTERFACE cxx_std_20)
target_link_libraries(disruptor INTERFACE Threads::Threads)

if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  return()
endif()

add_executable(program src/orders.cpp)
target_link_libraries(program disruptor)

find_package(doctest QUIET)
if(doctest_FOUND)
  add_executable(tests tests/behaviour.cpp tests/stress.cpp)
  target_link_libraries(tests disruptor doctest::doctest)
endif()

if(TARGET hotpath)
  add_executable(bench bench/main.cpp bench/heap.cpp)
  target_link_libraries(bench disruptor hotpath)
  # Debian's queues are headers alone, which a compiler with a C library of its own would not look for there.
  target_compile_options(bench PRIVATE -idirafter /usr/include)
  find_path(BOOST_INCLUDE boost/lockfree/spsc_queue.hpp)
  if(BOOST_INCLUDE)
    target_include_directories(bench SYSTEM PRIVATE "${BOOST_INCLUDE}")
  endif()
endif()
