# A user's project: it takes recut from a git URL if it is given one, and otherwise from an installation.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(RECUT_URL)
  include(FetchContent)
  FetchContent_Declare(recut GIT_REPOSITORY ${RECUT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(recut)
else()
  find_package(recut 0.1 REQUIRED)
endif()

foreach(kind static shared)
  add_executable(job_${kind} ${JOB_SOURCE})
  target_link_libraries(job_${kind} PRIVATE recut::${kind})
endforeach()
