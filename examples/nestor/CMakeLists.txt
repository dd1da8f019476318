cmake_minimum_required(VERSION 3.20)
project(nestor LANGUAGES C)
find_package(suif REQUIRED)

suif_add_plugin(nestor plugin.c)
add_executable(nestor-build build.c)
target_link_libraries(nestor-build PRIVATE suif::suif)

enable_testing()
add_test(NAME examples.nestor
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/test.sh $<TARGET_FILE:suif::command>
    $<TARGET_FILE:nestor> $<TARGET_FILE:nestor-build>)
