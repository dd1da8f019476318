# Every NAME_test.sh tries the command as a user would, in a folder of its own.
file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script ${scripts})
  string(REGEX REPLACE "^.*/(.*)_test.sh$" "\\1" name ${script})
  add_test(NAME driver.${name}
    COMMAND bash ${script} $<TARGET_FILE:suif> ${CMAKE_CURRENT_BINARY_DIR}/${name})
endforeach()

# It lands beside the scripts' folders.
suif_add_plugin(stages plugins/stages.c)
set_target_properties(stages PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
suif_add_plugin(claims plugins/claims.c)
set_target_properties(claims PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
suif_add_plugin(crashes plugins/crashes.c)
set_target_properties(crashes PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
