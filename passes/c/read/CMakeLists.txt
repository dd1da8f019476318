set(out ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT ${out}/grammar.y
  COMMAND ${CMAKE_COMMAND} -E cat grammar.y grammar_bodies.y > ${out}/grammar.y
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} DEPENDS grammar.y grammar_bodies.y)
bison_target(c_grammar ${out}/grammar.y ${out}/grammar.c DEFINES_FILE ${out}/grammar.h
  COMPILE_FLAGS "-Werror=conflicts-sr -Werror=conflicts-rr")
flex_target(c_scanner scanner.l ${out}/scanner.c)
add_flex_bison_dependency(c_scanner c_grammar)

suif_layer(c_read USES layer_passes)
target_sources(layer_c_read PRIVATE ${BISON_c_grammar_OUTPUTS} ${FLEX_c_scanner_OUTPUTS})
target_include_directories(layer_c_read PRIVATE . ${out})
suif_excuse_generated(${out}/grammar.c ${out}/scanner.c)
