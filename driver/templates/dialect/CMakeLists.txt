cmake_minimum_required(VERSION 3.20)
project(my-name LANGUAGES C)

# CMAKE_PREFIX_PATH comes first. The hint is the suif that wrote this folder.
find_package(suif REQUIRED HINTS "@PREFIX@")

suif_add_plugin(my-name-plugin plugin.c)
suif_add_dialect(my-name-plugin my-name.yaml)
set_target_properties(my-name-plugin PROPERTIES OUTPUT_NAME my-name)

enable_testing()
add_test(NAME "my-name.runs"
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/test.sh" $<TARGET_FILE:suif::command>
    $<TARGET_FILE:my-name-plugin> "${CMAKE_C_COMPILER}")
