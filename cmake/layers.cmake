# suif_layer(NAME [USES target...] [FOLDERS folder...])
# Makes the object library layer_NAME from every C file in FOLDERS (default: this folder).
function(suif_layer name)
  cmake_parse_arguments(ARG "" "" "USES;FOLDERS" ${ARGN})
  if(NOT ARG_FOLDERS)
    set(ARG_FOLDERS .)
  endif()
  list(TRANSFORM ARG_FOLDERS APPEND "/*.c")
  file(GLOB sources CONFIGURE_DEPENDS ${ARG_FOLDERS})
  add_library(layer_${name} OBJECT ${sources})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(layer_${name} PUBLIC include ${CMAKE_CURRENT_BINARY_DIR}/include)
  endif()
  target_link_libraries(layer_${name} PUBLIC ${ARG_USES})
  set_property(GLOBAL APPEND PROPERTY SUIF_LAYERS layer_${name})
endfunction()

# Makes the library `suif_static` from all layers.
function(suif_combine_layers)
  get_property(layers GLOBAL PROPERTY SUIF_LAYERS)
  add_library(suif_static STATIC)
  target_link_libraries(suif_static PUBLIC ${layers})
  set_target_properties(suif_static PROPERTIES OUTPUT_NAME suif)
endfunction()

# suif_generate(TARGET HEADER [required.yaml...] dialect.yaml)
# Compiles the last schema into TARGET. HEADER is its `header` key, and lands in this folder's
# build include/. Outputs that come out the same keep their time, so that a change to zotgen or
# the library under it rebuilds nothing else.
function(suif_generate target header)
  list(GET ARGN -1 schema)
  cmake_path(GET schema STEM name)
  set(here ${CMAKE_CURRENT_BINARY_DIR})
  set(outputs ${here}/include/${header} ${here}/${name}_classes.c
    ${PROJECT_BINARY_DIR}/reference/${name}.md)
  set(drafts "")
  set(copies "")
  foreach(output ${outputs})
    cmake_path(GET output PARENT_PATH folder)
    cmake_path(GET output EXTENSION extension)
    file(MAKE_DIRECTORY ${folder})
    list(APPEND drafts ${here}/${name}${extension}.draft)
    list(APPEND copies
      COMMAND ${CMAKE_COMMAND} -E copy_if_different ${here}/${name}${extension}.draft ${output})
  endforeach()
  add_custom_command(OUTPUT ${outputs} COMMAND zotgen ${drafts} ${ARGN} ${copies}
    DEPENDS zotgen ${ARGN} COMMENT "Generating dialect ${name}" VERBATIM)
  target_sources(${target} PRIVATE ${outputs})
  target_include_directories(${target} PUBLIC ${here}/include)
endfunction()
