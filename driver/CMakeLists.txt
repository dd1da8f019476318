file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(suif ${sources})
# Linked statically, to start fast. It holds and exports the whole library, for plugins to call.
get_property(layers GLOBAL PROPERTY SUIF_LAYERS)
target_link_libraries(suif PRIVATE ${layers})
set_target_properties(suif PROPERTIES ENABLE_EXPORTS ON)
target_compile_definitions(suif PRIVATE SUIF_VERSION="${PROJECT_VERSION}"
  FREES_AT_EXIT=$<BOOL:$<1:${SUIF_SANITIZE}>>)
add_custom_command(TARGET suif POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink suif $<TARGET_FILE_DIR:suif>/suif-cc VERBATIM)

# `suif new` carries its templates with it.
suif_embed(suif templates)
