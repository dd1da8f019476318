find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(FLEX 2.6 REQUIRED)
find_package(BISON 3.6 REQUIRED)

# Finds a library as PkgConfig::SUIF_NAME. The prefix spares the variables of an enclosing project.
macro(suif_depend name module debian_package)
  pkg_check_modules(SUIF_${name} REQUIRED IMPORTED_TARGET ${module})
  list(APPEND debian_packages ${debian_package})
endmacro()

set(debian_packages "")
suif_depend(FFI libffi libffi-dev)
suif_depend(GMP gmp libgmp-dev)
suif_depend(ISL isl libisl-dev)
suif_depend(JANSSON jansson libjansson-dev)
suif_depend(XXHASH libxxhash libxxhash-dev)
suif_depend(YAML yaml-0.1 libyaml-dev)
suif_depend(ZSTD libzstd libzstd-dev)
