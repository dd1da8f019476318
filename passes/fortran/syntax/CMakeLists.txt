set(out ${CMAKE_CURRENT_BINARY_DIR})
bison_target(fortran_grammar grammar.y ${out}/grammar.c DEFINES_FILE ${out}/grammar.h
  COMPILE_FLAGS "-Werror=conflicts-sr -Werror=conflicts-rr")
flex_target(fortran_scanner scanner.l ${out}/scanner.c)
add_flex_bison_dependency(fortran_scanner fortran_grammar)

suif_layer(fortran_syntax USES layer_passes)
target_sources(layer_fortran_syntax PRIVATE ${BISON_fortran_grammar_OUTPUTS}
  ${FLEX_fortran_scanner_OUTPUTS})
target_include_directories(layer_fortran_syntax PRIVATE . ${out})
suif_excuse_generated(${out}/grammar.c ${out}/scanner.c)
