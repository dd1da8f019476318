# Every NAME_test.sh tries the command as a user would, in a folder of its own. Status 77 skips it.
file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script ${scripts})
  string(REGEX REPLACE "^.*/(.*)_test.sh$" "\\1" name ${script})
  add_test(NAME inspect.${name}
    COMMAND bash ${script} $<TARGET_FILE:suif> ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set_tests_properties(inspect.${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

# Each mutant starts the command anew, which is slow under sanitizers. The plain run tries the rest.
if(SUIF_SANITIZE)
  set_tests_properties(inspect.diff PROPERTIES ENVIRONMENT MUTANTS=5)
  # So does each candidate. The other two tests of the reducer still run.
  set_tests_properties(inspect.reduce PROPERTIES DISABLED ON)
endif()
