# The manual's programs link the installed library, and so cannot use a sanitized one.
if(top_level AND NOT SUIF_SANITIZE)
  add_test(NAME docs.manual
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/follow.py ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
  add_test(NAME docs.mistakes
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/mistakes_test.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(docs.manual docs.mistakes PROPERTIES RESOURCE_LOCK install_manifest)
endif()
