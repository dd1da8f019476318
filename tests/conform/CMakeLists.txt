# The runner behind `./dev conform`: its own verdicts, and a few random programs through it.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(work ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME conform.verdicts COMMAND ${here}/verdicts.sh $<TARGET_FILE:suif> ${work}/verdicts)
add_test(NAME conform.csmith COMMAND ${here}/csmith.sh $<TARGET_FILE:suif> ${work}/csmith 1 2 3 4)
