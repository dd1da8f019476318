suif_layer(fortran_modules USES layer_passes)

# The reader carries the text of `omp_lib` with it.
set(embed ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
file(GLOB texts CONFIGURE_DEPENDS texts/*/*)
add_custom_command(OUTPUT texts.inc
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/texts -DOUTPUT=texts.inc -P ${embed}
  DEPENDS ${texts} ${embed} VERBATIM)
target_sources(layer_fortran_modules PRIVATE texts.inc)
target_include_directories(layer_fortran_modules PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
