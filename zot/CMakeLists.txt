suif_layer(zot FOLDERS src src/schema src/store src/text
  USES layer_sty PkgConfig::YAML PkgConfig::ZSTD PkgConfig::XXHASH)

file(GLOB generator CONFIGURE_DEPENDS generator/*.c)
add_executable(zotgen ${generator})
target_link_libraries(zotgen PRIVATE layer_zot layer_sty)
