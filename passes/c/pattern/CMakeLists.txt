set(out ${CMAKE_CURRENT_BINARY_DIR})
bison_target(c_pattern_grammar grammar.y ${out}/grammar.c DEFINES_FILE ${out}/grammar.h)
flex_target(c_pattern_scanner scanner.l ${out}/scanner.c)
add_flex_bison_dependency(c_pattern_scanner c_pattern_grammar)

suif_layer(c_pattern USES layer_passes)
target_sources(layer_c_pattern PRIVATE
  ${BISON_c_pattern_grammar_OUTPUTS} ${FLEX_c_pattern_scanner_OUTPUTS})
target_include_directories(layer_c_pattern PRIVATE . ${out})
# flex and bison leave helpers unused, and flex declares two of its functions nowhere.
set_source_files_properties(${FLEX_c_pattern_scanner_OUTPUTS} PROPERTIES COMPILE_OPTIONS
  "-Wno-unused-function;-Wno-unused-parameter;-Wno-missing-prototypes")
set_source_files_properties(${BISON_c_pattern_grammar_OUTPUT_SOURCE} PROPERTIES COMPILE_OPTIONS
  -Wno-unused-function)
