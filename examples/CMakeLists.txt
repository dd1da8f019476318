# Each folder with a CMakeLists.txt is a project that also builds alone, against an installed suif.
# Here, its find_package(suif) finds the targets of this build.
set(suif_DIR ${package_folder})
file(GLOB examples CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(example ${examples})
  cmake_path(GET example PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
