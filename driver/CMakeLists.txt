file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(suif ${sources})
target_link_libraries(suif PRIVATE suif_static)
target_compile_definitions(suif PRIVATE SUIF_VERSION="${PROJECT_VERSION}"
  FREES_AT_EXIT=$<BOOL:$<1:${SUIF_SANITIZE}>>)
