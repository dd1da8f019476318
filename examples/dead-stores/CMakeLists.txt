cmake_minimum_required(VERSION 3.20)
project(dead-stores LANGUAGES C)
find_package(suif REQUIRED)

suif_add_plugin(dead-stores dead_stores.c)

enable_testing()
add_test(NAME examples.dead-stores
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/test.sh $<TARGET_FILE:suif::command>
    $<TARGET_FILE:dead-stores>)
