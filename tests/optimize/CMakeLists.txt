# Each folder is named after a pass, and holds its cases.
suif_add_plugin(odd_meanings odd_meanings.c)
set_target_properties(odd_meanings PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(pass fold cse dce simplify-cfg)
  add_test(NAME optimize.${pass} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/cases.sh
    $<TARGET_FILE:suif> ${CMAKE_CURRENT_BINARY_DIR}/${pass} $<TARGET_FILE:odd_meanings> ${pass})
endforeach()
