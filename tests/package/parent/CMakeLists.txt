# Fetches suif from REPOSITORY, and fails if that changes any setting of this project.
cmake_minimum_required(VERSION 3.20)
project(parent LANGUAGES C)
include(FetchContent)
find_package(Git REQUIRED)
FetchContent_Declare(suif GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
set(GMP_LIBRARIES mine CACHE STRING "A name that suif could clash with")

function(list_settings result)
  get_cmake_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX "^(CMAKE|CPACK|BUILD|PROJECT|GMP)_")
  # These are the doing of FetchContent and of the search for threads.
  list(FILTER names EXCLUDE REGEX "^CMAKE_(MATCH|HAVE_LIBC_PTHREAD|PARENT_LIST_FILE)")
  foreach(name ${names})
    list(APPEND settings "${name}=${${name}}")
  endforeach()
  foreach(name COMPILE_OPTIONS COMPILE_DEFINITIONS LINK_OPTIONS INCLUDE_DIRECTORIES)
    get_directory_property(value ${name})
    list(APPEND settings "${name}=${value}")
  endforeach()
  set(${result} ${settings} PARENT_SCOPE)
endfunction()

list_settings(before)
FetchContent_MakeAvailable(suif)
list_settings(after)
list(REMOVE_ITEM after ${before})
if(after)
  message(FATAL_ERROR "suif changed ${after}")
endif()

include(../consumer/programs.cmake)

set(template ${suif_SOURCE_DIR}/driver/templates/dialect)
suif_add_plugin(regions ${template}/plugin.c)
suif_add_dialect(regions ${template}/my-name.yaml)
add_test(NAME regions
  COMMAND sh ${template}/test.sh $<TARGET_FILE:suif::command> $<TARGET_FILE:regions> ${CMAKE_C_COMPILER})
