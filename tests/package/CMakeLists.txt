# The templates of `suif new` are compiled here too, for the warnings and the linter.
set(templates ${PROJECT_SOURCE_DIR}/driver/templates)
suif_add_plugin(pass_template ${templates}/pass/plugin.c)
suif_add_plugin(dialect_template ${templates}/dialect/plugin.c)
suif_add_dialect(dialect_template ${templates}/dialect/my-name.yaml)

# A sanitized library serves only programs that are sanitized too. Completion is a script.
set(names new)
if(NOT SUIF_SANITIZE)
  list(APPEND names completion)
endif()
if(top_level AND NOT SUIF_SANITIZE)
  list(APPEND names install cpack fetch)
endif()
foreach(name ${names})
  add_test(NAME package.${name}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh $<TARGET_FILE:suif> ${PROJECT_BINARY_DIR})
endforeach()
if(top_level AND NOT SUIF_SANITIZE)
  # Both write install_manifest.txt into the build folder.
  set_tests_properties(package.install package.cpack PROPERTIES RESOURCE_LOCK install_manifest)
  set_tests_properties(package.fetch PROPERTIES COST 100)
endif()
