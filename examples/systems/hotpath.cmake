# What a system gets inside the course, and builds without: its benchmark, which reports through hotpath.h.
include_guard(GLOBAL)
get_filename_component(harness "${CMAKE_CURRENT_LIST_DIR}/../../runner/harness/program" ABSOLUTE)
find_library(HDR_HISTOGRAM hdr_histogram)
find_path(HDR_HISTOGRAM_INCLUDE hdr/hdr_histogram.h)
find_package(Threads REQUIRED)

if(HDR_HISTOGRAM AND HDR_HISTOGRAM_INCLUDE AND EXISTS "${harness}")
  add_library(hotpath INTERFACE)
  target_include_directories(hotpath INTERFACE "${harness}" "${HDR_HISTOGRAM_INCLUDE}")
  target_link_libraries(hotpath INTERFACE "${HDR_HISTOGRAM}" Threads::Threads)
endif()
