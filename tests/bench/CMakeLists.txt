# The runner behind `./dev bench`. It is not a test: times depend on the machine.
add_executable(bench bench.c core_rows.c fortran.c measure.c scaling_rows.c tool_rows.c)
target_link_libraries(bench PRIVATE layer_sty)
target_compile_definitions(bench PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
