add_test(NAME api.promises COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/api.py ${PROJECT_BINARY_DIR}
  --compiler ${CMAKE_C_COMPILER})
# The check itself gains nothing from sanitizers.
if(NOT SUIF_SANITIZE)
  add_test(NAME api.breaks
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/breaks_test.sh ${PROJECT_BINARY_DIR})
endif()
