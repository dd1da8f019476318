# Every NAME_test.sh tries `suif cc` on a copy of project/.
file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script ${scripts})
  string(REGEX REPLACE "^.*/(.*)_test.sh$" "\\1" name ${script})
  add_test(NAME cc.${name}
    COMMAND bash ${script} $<TARGET_FILE:suif> ${CMAKE_CURRENT_BINARY_DIR}/${name})
endforeach()
