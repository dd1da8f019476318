# Gives the targets their public names, and makes the build tree a prefix that find_package accepts.
include(CMakePackageConfigHelpers)

set(public_targets suif_shared suif_static suif_headers suif zotgen)
set(public_names suif static headers command zotgen)
foreach(target name IN ZIP_LISTS public_targets public_names)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    add_executable(suif::${name} ALIAS ${target})
  else()
    add_library(suif::${name} ALIAS ${target})
  endif()
endforeach()

set(schema_folder ${PROJECT_BINARY_DIR}/share/suif/schemas)
set_property(GLOBAL PROPERTY SUIF_SCHEMA_FOLDER ${schema_folder})

set(package_folder ${PROJECT_BINARY_DIR}/lib/cmake/suif)
file(RELATIVE_PATH path_to_schemas ${package_folder} ${schema_folder})
configure_file(cmake/suifConfig.cmake.in ${package_folder}/suifConfig.cmake @ONLY)
configure_file(cmake/suifHelpers.cmake ${package_folder} COPYONLY)
write_basic_package_version_file(${package_folder}/suifConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
export(TARGETS ${public_targets} NAMESPACE suif:: FILE ${package_folder}/suifTargets.cmake)
