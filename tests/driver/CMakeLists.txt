# Every NAME_test.sh tries the command as a user would, in a folder of its own.
file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script ${scripts})
  string(REGEX REPLACE "^.*/(.*)_test.sh$" "\\1" name ${script})
  add_test(NAME driver.${name}
    COMMAND bash ${script} $<TARGET_FILE:suif> ${CMAKE_CURRENT_BINARY_DIR}/${name})
endforeach()
