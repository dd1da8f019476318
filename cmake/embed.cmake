# cmake -DFOLDER=F -DOUTPUT=FILE -P embed.cmake
# Writes a C initializer, {"KIND", "NAME", "TEXT"}, for each file F/KIND/NAME.
cmake_minimum_required(VERSION 3.20)

file(GLOB paths RELATIVE ${FOLDER} ${FOLDER}/*/*)
set(rows "")
foreach(path ${paths})
  file(READ ${FOLDER}/${path} text HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text "${text}")
  string(REPLACE "/" "\", \"" names ${path})
  string(APPEND rows "{\"${names}\", \"${text}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${rows}")
