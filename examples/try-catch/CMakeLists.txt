cmake_minimum_required(VERSION 3.20)
project(try-catch LANGUAGES C)
find_package(suif REQUIRED)

suif_add_plugin(try-catch plugin.c raise.c lower.c locals.c)
suif_add_dialect(try-catch exceptions.yaml)

enable_testing()
add_test(NAME examples.try-catch
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/test.sh $<TARGET_FILE:suif::command>
    $<TARGET_FILE:try-catch> ${CMAKE_C_COMPILER})
