cmake_minimum_required(VERSION 3.20)
project(from-nothing LANGUAGES C)
find_package(suif REQUIRED)

add_executable(from-nothing main.c)
target_link_libraries(from-nothing PRIVATE suif::suif)

enable_testing()
add_test(NAME examples.from-nothing
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/test.sh $<TARGET_FILE:from-nothing> ${CMAKE_C_COMPILER})
