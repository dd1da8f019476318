# Dialects and plugins from outside, tried through the command.
suif_add_plugin(probe probe.c)
suif_add_dialect(probe inputs/probing.yaml)
suif_add_plugin(by_name by_name.c)
suif_add_plugin(meanings meanings.c)
set_target_properties(probe by_name meanings PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/plugins)

file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script ${scripts})
  string(REGEX REPLACE "^.*/(.*)_test.sh$" "\\1" name ${script})
  add_test(NAME extend.${name} COMMAND bash ${script} $<TARGET_FILE:suif>
    ${CMAKE_CURRENT_BINARY_DIR}/${name}_test $<TARGET_FILE_DIR:probe>)
endforeach()
