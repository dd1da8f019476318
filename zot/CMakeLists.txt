suif_layer(zot FOLDERS src src/flat src/schema src/store src/text
  USES layer_sty PkgConfig::SUIF_JANSSON PkgConfig::SUIF_YAML PkgConfig::SUIF_ZSTD PkgConfig::SUIF_XXHASH)

set(made ${CMAKE_CURRENT_BINARY_DIR})
bison_target(text_grammar src/text/grammar.y ${made}/text_grammar.c
  DEFINES_FILE ${made}/text_grammar.h COMPILE_FLAGS -Werror)
flex_target(text_scanner src/text/scanner.l ${made}/text_scanner.c)
add_flex_bison_dependency(text_scanner text_grammar)
target_sources(layer_zot PRIVATE ${BISON_text_grammar_OUTPUTS} ${FLEX_text_scanner_OUTPUTS})
set_source_files_properties(${made}/text_grammar.c ${made}/text_scanner.c PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/src/text)
suif_excuse_generated(${made}/text_grammar.c ${made}/text_scanner.c)

file(GLOB generator CONFIGURE_DEPENDS generator/*.c)
add_executable(zotgen ${generator})
target_link_libraries(zotgen PRIVATE layer_zot layer_sty)
