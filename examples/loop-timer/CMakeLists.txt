cmake_minimum_required(VERSION 3.20)
project(loop-timer LANGUAGES C)
find_package(suif REQUIRED)

suif_add_plugin(loop-timer loop_timer.c)

enable_testing()
add_test(NAME examples.loop-timer
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/test.sh $<TARGET_FILE:suif::command>
    $<TARGET_FILE:loop-timer> ${CMAKE_C_COMPILER})
