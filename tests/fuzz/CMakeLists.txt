# `fuzzer` needs a library that is compiled for libFuzzer, as `./dev fuzz` makes it. Any other build
# still compiles its source, for lint.
add_library(fuzz_targets OBJECT fence.c loose.c targets.c)
target_link_libraries(fuzz_targets PUBLIC suif_static)
get_property(internal GLOBAL PROPERTY SUIF_INTERNAL_FOLDERS)
target_include_directories(fuzz_targets PRIVATE ${internal})
target_link_options(fuzz_targets PUBLIC LINKER:--wrap=sty_read_file,--wrap=sty_run_command)

add_executable(replay replay.c)
if(SUIF_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer fuzzer.c mutate.c)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzzer OBJECT fuzzer.c mutate.c)
endif()
foreach(program replay fuzzer)
  target_link_libraries(${program} PRIVATE fuzz_targets)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

add_test(NAME fuzz.replay COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/replay_test.sh $<TARGET_FILE:suif>
  $<TARGET_FILE:replay>)
