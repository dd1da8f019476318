# What projects that extend suif call. This file is installed, and serves FetchContent as well.
include_guard(GLOBAL)
cmake_policy(VERSION 3.20)

# suif_add_plugin(NAME [SOURCE...])
# Makes the target NAME, whose file NAME.so is for `suif --load`. It links no copy of the library,
# as it calls the one in the program that loads it.
function(suif_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE suif::headers)
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)
  # A misspelt function would otherwise be found only on loading.
  target_compile_options(${name} PRIVATE
    $<$<COMPILE_LANGUAGE:C>:-Werror=implicit-function-declaration>)
endfunction()

# suif_add_dialect(TARGET SCHEMA)
# Compiles the schema into TARGET, whose sources can then include <DIALECT_classes.h>, or what the
# key `header` says. A dialect that it requires is one of suif's, or was added to TARGET before, or
# is NAME.yaml beside the schema, and is then added too.
function(suif_add_dialect target schema)
  cmake_path(ABSOLUTE_PATH schema NORMALIZE)
  _suif_add_dialect(${target} "${schema}" "")
endfunction()

# Gives the words under a top-level key of a schema. zotgen reads the schema properly, but CMake
# must know the names of its inputs and outputs before anything is built.
function(_suif_schema_words schema key variable)
  file(READ "${schema}" text)
  string(ASCII 239 187 191 byte_order_mark)
  string(REPLACE "${byte_order_mark}" "" text "\n${text}")
  string(REGEX REPLACE "#[^\n]*|[\r\"']" "" text "${text}")
  string(REGEX MATCH "\n *[a-z]" first_key "${text}")
  string(REGEX MATCH " +" indent "${first_key}")
  set(words "")
  if(text MATCHES "\n${indent}${key} *:([^\n]*(\n(${indent}[] \t-][^\n]*)?)*)")
    string(REGEX MATCHALL "[A-Za-z0-9_][A-Za-z0-9_./-]*" words "${CMAKE_MATCH_1}")
  endif()
  set(${variable} ${words} PARENT_SCOPE)
endfunction()

# Gives the schemas that this one needs, in order and ending with itself, and adds to the target
# those that suif does not hold. `waiting` lists the schemas that led here.
function(_suif_schema_chain target schema waiting variable)
  if(schema IN_LIST waiting)
    message(FATAL_ERROR "suif_add_dialect: ${schema} requires itself")
  endif()
  list(APPEND waiting "${schema}")
  get_property(standard GLOBAL PROPERTY SUIF_SCHEMA_FOLDER)
  cmake_path(GET schema PARENT_PATH beside)
  _suif_schema_words("${schema}" requires names)
  _suif_schema_words("${schema}" variation_of base)
  list(APPEND names ${base})
  set(chain "")
  foreach(name IN LISTS names)
    get_target_property(required ${target} SUIF_SCHEMA_OF_${name})
    if(EXISTS "${standard}/${name}.yaml")
      set(required "${standard}/${name}.yaml")
    elseif(NOT required)
      set(required "${beside}/${name}.yaml")
      if(NOT EXISTS "${required}")
        message(FATAL_ERROR "suif_add_dialect: ${schema} requires the dialect '${name}'. "
          "Put ${name}.yaml beside it, or add that dialect to ${target} first.")
      endif()
      _suif_add_dialect(${target} "${required}" "${waiting}")
    endif()
    _suif_schema_chain(${target} "${required}" "${waiting}" part)
    list(APPEND chain ${part})
  endforeach()
  list(REMOVE_DUPLICATES chain)
  set(${variable} ${chain} "${schema}" PARENT_SCOPE)
endfunction()

function(_suif_add_dialect target schema waiting)
  _suif_schema_words("${schema}" dialect name)
  if(NOT name MATCHES "^[^;]+$")
    message(FATAL_ERROR "suif_add_dialect: ${schema} needs a line 'dialect: NAME'")
  endif()
  get_target_property(added ${target} SUIF_SCHEMA_OF_${name})
  if(added STREQUAL schema)
    return()
  endif()
  _suif_schema_chain(${target} "${schema}" "${waiting}" chain)
  set_property(TARGET ${target} PROPERTY SUIF_SCHEMA_OF_${name} "${schema}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${schema}")

  _suif_schema_words("${schema}" header header)
  if(NOT header)
    set(header ${name}_classes.h)
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}-dialects")
  set(header "${folder}/include/${header}")
  cmake_path(GET header PARENT_PATH header_folder)
  set(outputs "${header}" "${folder}/${name}_classes.c" "${folder}/${name}.md")
  add_custom_command(OUTPUT ${outputs}
    COMMAND ${CMAKE_COMMAND} -E make_directory "${header_folder}"
    COMMAND suif::zotgen ${outputs} ${chain}
    DEPENDS suif::zotgen ${chain} COMMENT "Generating dialect ${name}" VERBATIM)
  target_sources(${target} PRIVATE ${outputs})
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}/include>")
endfunction()
