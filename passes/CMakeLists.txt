suif_layer(passes FOLDERS framework USES layer_suif PkgConfig::SUIF_JANSSON PkgConfig::SUIF_XXHASH
  ${CMAKE_DL_LIBS})

# A family is any folder with a CMakeLists.txt that says `suif_layer(NAME USES layer_passes)`.
file(GLOB families CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(family ${families})
  cmake_path(GET family PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
