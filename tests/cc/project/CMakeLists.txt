cmake_minimum_required(VERSION 3.20)
project(parts C)

include(CheckCCompilerFlag)
include(CheckFunctionExists)
include(CheckTypeSize)
check_c_compiler_flag(-Wsuch-option has_no_such_option)
check_function_exists(no_such_function has_no_such_function)
check_type_size(short short_size)
message("found '${has_no_such_option}' '${has_no_such_function}' '${short_size}' "
  "${CMAKE_C_COMPILER_ID} ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES}")

add_compile_options(-Wall -Werror)
add_library(parts left/part.c right/part.c)
add_executable(program main.c)
target_link_libraries(program parts)
