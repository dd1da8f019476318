# Fortran, as a user meets it. Each script says what it checks.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(work ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB programs CONFIGURE_DEPENDS ../programs/fortran/*.[fF]*)
list(FILTER programs INCLUDE REGEX "\\.([fF](90|95)?|for|FOR)$")
foreach(source ${programs})
  cmake_path(GET source STEM name)
  cmake_path(REPLACE_EXTENSION source .expected OUTPUT_VARIABLE expected)
  if(EXISTS ${expected})
    add_test(NAME fortran.programs.${name}
      COMMAND ${here}/round-trip.sh $<TARGET_FILE:suif> ${source} ${work}/programs/${name})
  endif()
endforeach()

file(GLOB lists CONFIGURE_DEPENDS bad/*.txt)
foreach(list ${lists})
  cmake_path(GET list STEM name)
  add_test(NAME fortran.bad.${name}
    COMMAND ${here}/bad-input.sh $<TARGET_FILE:suif> ${work}/bad/${name} ${list})
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script ${scripts})
  string(REGEX REPLACE "^.*/(.*)_test.sh$" "\\1" name ${script})
  add_test(NAME fortran.${name} COMMAND bash ${script} $<TARGET_FILE:suif> ${work}/${name})
endforeach()

# It lands beside the scripts' folders.
suif_add_plugin(fortran-edits plugins/edits.c)
set_target_properties(fortran-edits PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${work})
