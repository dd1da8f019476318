add_test(NAME formats.released
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/released_test.sh $<TARGET_FILE:suif> ${CMAKE_CURRENT_BINARY_DIR}/released)
