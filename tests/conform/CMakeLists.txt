# The runner behind `./dev conform`: its own verdicts, and a few random programs through it.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(work ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME conform.verdicts COMMAND ${here}/verdicts.sh $<TARGET_FILE:suif> ${work}/verdicts)
add_test(NAME conform.csmith COMMAND ${here}/csmith.sh $<TARGET_FILE:suif> ${work}/csmith 1 2 3 4)

# Every pass alone, and random pipelines, on each program with a rule of C.
set(cases ${here}/conform.py ${PROJECT_SOURCE_DIR}/tests/programs/c --suif $<TARGET_FILE:suif> -j 1)
# Under sanitizers each pass alone would take five minutes, and the pipelines reach every pass too.
if(SUIF_SANITIZE)
  add_test(NAME conform.random-pipelines COMMAND ${cases} --random 2)
else()
  add_test(NAME conform.random-pipelines COMMAND ${cases} --random 6)
  add_test(NAME conform.each-pass COMMAND ${cases} --each-pass)
  set_tests_properties(conform.each-pass PROPERTIES COST 100)
endif()
