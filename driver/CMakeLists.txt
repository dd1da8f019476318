file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(suif ${sources})
# Linked statically, to start fast. It holds and exports the whole library, for plugins to call.
get_property(layers GLOBAL PROPERTY SUIF_LAYERS)
target_link_libraries(suif PRIVATE ${layers})
if(SUIF_FAST_START)
  # Each shared library, and relocation, would cost a short run a fiftieth or more. GMP stays
  # shared, as its licence prefers.
  foreach(name FFI ISL JANSSON XXHASH YAML ZSTD)
    list(GET SUIF_${name}_LIBRARIES 0 library)
    find_library(SUIF_${name}_ARCHIVE lib${library}.a HINTS ${SUIF_${name}_LIBDIR})
    if(SUIF_${name}_ARCHIVE)
      target_link_libraries(suif PRIVATE ${SUIF_${name}_ARCHIVE})
      set_property(GLOBAL APPEND PROPERTY SUIF_LINKED_ARCHIVES lib${library})
    endif()
  endforeach()
  target_link_options(suif PRIVATE -no-pie LINKER:--as-needed,--exclude-libs,ALL)
endif()
set_target_properties(suif PROPERTIES ENABLE_EXPORTS ON)
target_compile_definitions(suif PRIVATE SUIF_VERSION="${PROJECT_VERSION}"
  FREES_AT_EXIT=$<BOOL:$<1:${SUIF_SANITIZE}>>)
add_custom_command(TARGET suif POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink suif $<TARGET_FILE_DIR:suif>/suif-cc VERBATIM)

# `suif new` carries its templates with it.
suif_embed(suif templates)
