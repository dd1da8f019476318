# Each program says in comments what becomes of its loops: see check.py.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(folder cases programs)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_test(NAME parallelize.${folder}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check.py $<TARGET_FILE:suif>
      ${CMAKE_CURRENT_BINARY_DIR}/${folder} ${sources})
endforeach()
file(GLOB sources CONFIGURE_DEPENDS fortran/*)
foreach(name common_overlay.f optional_args.f90 pointer_sections.f90 tabs_shared_do.f)
  list(APPEND sources ${PROJECT_SOURCE_DIR}/tests/programs/fortran/${name})
endforeach()
add_test(NAME parallelize.fortran
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check.py $<TARGET_FILE:suif>
    ${CMAKE_CURRENT_BINARY_DIR}/fortran ${sources})
