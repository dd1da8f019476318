set(out ${CMAKE_CURRENT_BINARY_DIR})
bison_target(c_pattern_grammar grammar.y ${out}/grammar.c DEFINES_FILE ${out}/grammar.h)
flex_target(c_pattern_scanner scanner.l ${out}/scanner.c)
add_flex_bison_dependency(c_pattern_scanner c_pattern_grammar)

suif_layer(c_pattern USES layer_passes)
target_sources(layer_c_pattern PRIVATE
  ${BISON_c_pattern_grammar_OUTPUTS} ${FLEX_c_pattern_scanner_OUTPUTS})
target_include_directories(layer_c_pattern PRIVATE . ${out})
suif_excuse_generated(${out}/grammar.c ${out}/scanner.c)
