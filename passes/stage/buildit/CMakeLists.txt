suif_layer(buildit USES layer_passes)

# The back end carries the C++ that every generator starts with.
set(embed ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
file(GLOB texts CONFIGURE_DEPENDS support/*/*)
add_custom_command(OUTPUT support.inc
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/support -DOUTPUT=support.inc
    -P ${embed}
  DEPENDS ${texts} ${embed} VERBATIM)
target_sources(layer_buildit PRIVATE support.inc)
target_include_directories(layer_buildit PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
