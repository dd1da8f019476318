# suif_layer(NAME [USES target...] [FOLDERS folder...])
# Makes the object library layer_NAME from every C file in FOLDERS (default: this folder).
# Its include/ is public. Its internal/ is for the layers that use it, and is not installed.
function(suif_layer name)
  cmake_parse_arguments(ARG "" "" "USES;FOLDERS" ${ARGN})
  if(NOT ARG_FOLDERS)
    set(ARG_FOLDERS .)
  endif()
  list(TRANSFORM ARG_FOLDERS APPEND "/*.c")
  file(GLOB sources CONFIGURE_DEPENDS ${ARG_FOLDERS})
  add_library(layer_${name} OBJECT ${sources})
  # Before include/, so that a header here can extend the public one of its name.
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/internal)
    target_include_directories(layer_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/internal)
    set_property(GLOBAL APPEND PROPERTY SUIF_INTERNAL_FOLDERS ${CMAKE_CURRENT_SOURCE_DIR}/internal)
  endif()
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    set(folders ${CMAKE_CURRENT_SOURCE_DIR}/include ${CMAKE_CURRENT_BINARY_DIR}/include)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
    target_include_directories(layer_${name} PUBLIC ${folders})
    set_property(GLOBAL APPEND PROPERTY SUIF_INCLUDE_FOLDERS ${folders})
  endif()
  target_link_libraries(layer_${name} PUBLIC ${ARG_USES})
  set_property(GLOBAL APPEND PROPERTY SUIF_LAYERS layer_${name})
endfunction()

# Parsing the dialects' accessors is a sixth of the build, so the families share that work. Builds
# with SUIF_WERROR do not, and so find a missing include; nor do those that go through a cache.
function(suif_precompile_dialects)
  if(SUIF_WERROR OR CMAKE_C_COMPILER_LAUNCHER OR NOT CMAKE_C_COMPILER_ID STREQUAL GNU)
    return()
  endif()
  target_precompile_headers(layer_passes PRIVATE <suif/program.h> <suif/c_classes.h>
    <suif/fortran_classes.h> <suif/openmp_classes.h>)
  get_property(layers GLOBAL PROPERTY SUIF_LAYERS)
  list(REMOVE_ITEM layers layer_sty layer_zot layer_pyg layer_suif layer_passes)
  foreach(family ${layers})
    target_precompile_headers(${family} REUSE_FROM layer_passes)
  endforeach()
endfunction()

# Gives what the layers link from outside the project, as linker flags.
function(suif_outside_libraries variable)
  get_property(layers GLOBAL PROPERTY SUIF_LAYERS)
  set(flags -pthread)
  foreach(layer ${layers})
    get_target_property(libraries ${layer} LINK_LIBRARIES)
    foreach(library ${libraries})
      if(library MATCHES "^PkgConfig::(.*)")
        list(APPEND flags ${${CMAKE_MATCH_1}_LDFLAGS})
      elseif(NOT TARGET ${library})
        list(APPEND flags -l${library})
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES flags)
  set(${variable} ${flags} PARENT_SCOPE)
endfunction()

# Makes `suif_static` and `suif_shared` from the objects of all layers, and `suif_headers`.
function(suif_combine_layers)
  get_property(layers GLOBAL PROPERTY SUIF_LAYERS)
  get_property(folders GLOBAL PROPERTY SUIF_INCLUDE_FOLDERS)
  add_library(suif_headers INTERFACE)
  target_include_directories(suif_headers INTERFACE "$<BUILD_INTERFACE:${folders}>")
  target_compile_features(suif_headers INTERFACE c_std_11)
  add_dependencies(suif_headers ${layers})

  suif_outside_libraries(flags)
  list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  add_library(suif_static STATIC ${objects})
  add_library(suif_shared SHARED ${objects})
  foreach(library suif_static suif_shared)
    target_link_libraries(${library} PUBLIC suif_headers PRIVATE ${flags})
    set_target_properties(${library} PROPERTIES OUTPUT_NAME suif)
  endforeach()
  # Until version 1, a minor version may need programs to be rebuilt.
  string(REGEX MATCH "^0\\.[0-9]+|^[0-9]+" interface ${PROJECT_VERSION})
  set_target_properties(suif_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${interface})
endfunction()

# suif_generate(TARGET HEADER [required.yaml...] dialect.yaml)
# Compiles the last schema into TARGET. HEADER is its `header` key, and lands in this folder's
# build include/. Outputs that come out the same keep their time, so that a change to zotgen or
# the library under it rebuilds nothing else. A layer's dialect is part of the package.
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
  if(target MATCHES "^layer_")
    configure_file(${schema} ${PROJECT_BINARY_DIR}/share/suif/schemas/${name}.yaml COPYONLY)
    set_property(GLOBAL APPEND PROPERTY SUIF_DIALECTS ${name})
  endif()
  target_include_directories(${target} PUBLIC ${here}/include)
endfunction()

# Lets the target's sources include FOLDER.inc, which holds the text of each file under FOLDER.
# With a third argument, DIGESTS, it holds their hashes too.
function(suif_embed target folder)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  file(GLOB_RECURSE texts CONFIGURE_DEPENDS ${folder}/*)
  add_custom_command(OUTPUT ${folder}.inc
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${folder} -DOUTPUT=${folder}.inc
      -DOPTION=${ARGN} -P ${script}
    DEPENDS ${texts} ${script} VERBATIM)
  target_sources(${target} PRIVATE ${folder}.inc)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
