# Every NAME_test.c is a cmocka program, and every NAME_test.sh tries the command.
file(GLOB programs CONFIGURE_DEPENDS *_test.c)
foreach(source ${programs})
  string(REGEX REPLACE "^.*/(.*)_test.c$" "\\1" name ${source})
  add_executable(faults_${name}_test ${source})
  target_link_libraries(faults_${name}_test PRIVATE test_support)
  target_compile_definitions(faults_${name}_test PRIVATE INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/inputs/")
  set_target_properties(faults_${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME faults.${name} COMMAND faults_${name}_test)
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script ${scripts})
  string(REGEX REPLACE "^.*/(.*)_test.sh$" "\\1" name ${script})
  add_test(NAME faults.${name}
    COMMAND bash ${script} $<TARGET_FILE:suif> ${CMAKE_CURRENT_BINARY_DIR}/${name} "${SUIF_SANITIZE}")
endforeach()
