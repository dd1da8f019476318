cmake_minimum_required(VERSION 3.20)
project(suif VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "An extensible, persistent IR system for C and Fortran")

set(top_level OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(top_level ON)
endif()
option(SUIF_TESTS "Build the tests" OFF)
option(SUIF_WERROR "Make warnings errors" OFF)
set(SUIF_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(top_level AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/layers.cmake)

# Each layer sees the public headers of those before it, and no others.
foreach(layer sty zot pyg suif passes)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${layer}/CMakeLists.txt)
    add_subdirectory(${layer})
  endif()
endforeach()
suif_combine_layers()
if(EXISTS ${PROJECT_SOURCE_DIR}/driver/CMakeLists.txt)
  add_subdirectory(driver)
endif()

if(SUIF_TESTS)
  enable_testing()
  add_subdirectory(tests)
elseif(top_level)
  add_subdirectory(tests/bench EXCLUDE_FROM_ALL)
endif()
