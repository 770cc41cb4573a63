cmake_minimum_required(VERSION 3.20)
project(shared_memory_ipc CXX)
include(../hotpath.cmake OPTIONAL)

add_library(shared_memory_ipc INTERFACE)
target_include_directories(shared_memory_ipc INTERFACE include)
target_compile_features(shared_memory_ipc INTERFACE cxx_std_20)

if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  return()
endif()

add_executable(program src/main.cpp)
target_link_libraries(program shared_memory_ipc)

find_package(doctest QUIET)
if(doctest_FOUND)
  add_executable(tests tests/messages.cpp tests/faults.cpp)
  target_include_directories(tests PRIVATE src)
  target_link_libraries(tests shared_memory_ipc doctest::doctest)
endif()

if(TARGET hotpath)
  add_executable(bench bench/main.cpp)
  target_include_directories(bench PRIVATE src)
  target_link_libraries(bench shared_memory_ipc hotpath)

  # Debian's iceoryx 2. It was built for the host's C library, which may be newer than the compiler's.
  file(GLOB iceoryx_include /usr/include/iceoryx/v2.*)
  file(GLOB iceoryx_libraries /usr/lib/*-linux-gnu/libiceoryx_posh.so /usr/lib/*-linux-gnu/libiceoryx_hoofs.so
       /usr/lib/*-linux-gnu/libiceoryx_platform.so)
  find_program(ROUDI iox-roudi)
  if(iceoryx_include AND iceoryx_libraries AND ROUDI)
    target_compile_definitions(bench PRIVATE ROUDI="${ROUDI}")
    target_include_directories(bench SYSTEM PRIVATE ${iceoryx_include})
    target_compile_options(bench PRIVATE -idirafter /usr/include)
    # As options, so that their folder is not searched for the C++ library too.
    target_link_options(bench PRIVATE LINKER:--allow-shlib-undefined,--no-as-needed ${iceoryx_libraries})
  endif()
endif()
