add_test(NAME threads.omp_to_threads COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/lowering.sh
  $<TARGET_FILE:suif> ${CMAKE_CURRENT_BINARY_DIR}/work)
