# cmake -DFOLDER=F -DOUTPUT=FILE [-DOPTION=DIGESTS] -P embed.cmake
# Writes a C initializer, {"KIND", "NAME", "TEXT"}, for each file F/KIND/NAME or F/NAME.
# DIGESTS adds a fourth member, the bytes of its SHA-256.
cmake_minimum_required(VERSION 3.20)

file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*)
set(rows "")
foreach(path ${paths})
  file(READ ${FOLDER}/${path} text HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text "${text}")
  if(OPTION STREQUAL "DIGESTS")
    file(SHA256 ${FOLDER}/${path} digest)
    string(REGEX REPLACE "(..)" "\\\\x\\1" digest "${digest}")
    string(APPEND text "\", \"${digest}")
  endif()
  cmake_path(GET path PARENT_PATH kind)
  cmake_path(GET path FILENAME name)
  string(APPEND rows "{\"${kind}\", \"${name}\", \"${text}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${rows}")
