suif_layer(threads USES layer_passes)

# The pass carries the text of its runtime with it.
set(embed ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
file(GLOB texts CONFIGURE_DEPENDS runtime/*/*)
add_custom_command(OUTPUT runtime.inc
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/runtime -DOUTPUT=runtime.inc
    -P ${embed}
  DEPENDS ${texts} ${embed} VERBATIM)
target_sources(layer_threads PRIVATE runtime.inc)
target_include_directories(layer_threads PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
