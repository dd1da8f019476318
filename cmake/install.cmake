# What `cmake --install` and CPack lay out. No installed file names the prefix, so it can be moved.
include(GNUInstallDirs)

target_include_directories(suif_headers INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(TARGETS ${public_targets} EXPORT suifTargets)
install(FILES $<TARGET_FILE_DIR:suif>/suif-cc TYPE BIN)
get_property(folders GLOBAL PROPERTY SUIF_INCLUDE_FOLDERS)
list(TRANSFORM folders APPEND /)
install(DIRECTORY ${folders} TYPE INCLUDE FILES_MATCHING PATTERN *.h)

get_property(dialects GLOBAL PROPERTY SUIF_DIALECTS)
foreach(dialect ${dialects})
  install(FILES ${schema_folder}/${dialect}.yaml DESTINATION ${CMAKE_INSTALL_DATADIR}/suif/schemas)
  install(FILES ${PROJECT_BINARY_DIR}/reference/${dialect}.md
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/reference)
endforeach()
install(FILES README.md CONTRIBUTING.md LICENSE TYPE DOC)
# Debian looks for the licence under this name.
install(FILES LICENSE RENAME copyright TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS
  REGEX "/examples/CMakeLists.txt$" EXCLUDE)
install(FILES packaging/completion.bash RENAME suif
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

set(made ${PROJECT_BINARY_DIR}/packaging)
set(manual_sources ${PROJECT_SOURCE_DIR}/packaging/suif.1.in ${PROJECT_SOURCE_DIR}/cmake/manual.cmake)
add_custom_command(OUTPUT ${made}/suif.1
  COMMAND ${CMAKE_COMMAND} -DSUIF=$<TARGET_FILE:suif> -DVERSION=${PROJECT_VERSION}
    -DOUTPUT=${made}/suif.1 -P ${PROJECT_SOURCE_DIR}/cmake/manual.cmake
  DEPENDS suif ${manual_sources} COMMENT "Generating the man page" VERBATIM)
add_custom_target(suif_manual ALL DEPENDS ${made}/suif.1)
install(FILES ${made}/suif.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(libraries ${CMAKE_INSTALL_FULL_LIBDIR})
set(schemas ${CMAKE_INSTALL_FULL_DATADIR}/suif/schemas)
set(headers ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH path_to_schemas ${libraries}/cmake/suif ${schemas})
configure_file(cmake/suifConfig.cmake.in ${made}/suifConfig.cmake @ONLY)
install(FILES ${made}/suifConfig.cmake ${package_folder}/suifConfigVersion.cmake
  cmake/suifHelpers.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/suif)
install(EXPORT suifTargets NAMESPACE suif:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/suif)

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${libraries}/pkgconfig
  OUTPUT_VARIABLE path_to_prefix)
foreach(folder libraries schemas headers)
  cmake_path(RELATIVE_PATH ${folder} BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
    OUTPUT_VARIABLE relative_${folder})
endforeach()
suif_outside_libraries(flags)
list(JOIN flags " " flags)
configure_file(packaging/suif.pc.in ${made}/suif.pc @ONLY)
install(FILES ${made}/suif.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The licences of the libraries that the command contains, where Debian keeps them.
get_property(archives GLOBAL PROPERTY SUIF_LINKED_ARCHIVES)
foreach(archive ${archives})
  install(FILES /usr/share/doc/${archive}-dev/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences
    RENAME ${archive} OPTIONAL)
endforeach()

set(CPACK_GENERATOR TGZ)
find_program(SUIF_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(SUIF_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_VERSION ${PROJECT_VERSION})
set(CPACK_PACKAGE_VENDOR "The suif authors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_RPM_PACKAGE_LICENSE MIT)
set(CPACK_PACKAGE_CONTACT "The suif maintainers" CACHE STRING "The maintainer that packages name")
set(CPACK_PACKAGE_DESCRIPTION "suif reads programs into an IR that keeps their structure, stores it,
runs passes over it, and prints readable source again. This package holds
the command, the libraries, and all that a dialect or a pass is built with.")
set(CPACK_PACKAGE_FILE_NAME suif-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_IGNORE_FILES "/[.]git(/|$)" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# Reading C runs the C compiler. Only static linking needs the other libraries' -dev packages.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc | c-compiler, libc6-dev | libc-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS graphviz)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.20), make, pkg-config")
list(JOIN debian_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
