# Whole C programs, sent through the IR and back. Each script says what it checks.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(work ${CMAKE_CURRENT_BINARY_DIR})

function(round_trip source)
  cmake_path(GET source STEM name)
  add_test(NAME programs.${name}
    COMMAND ${here}/round-trip.sh $<TARGET_FILE:suif> ${source} ${work}/${name} ${ARGN})
  set_tests_properties(programs.${name} PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER})
endfunction()

file(GLOB programs CONFIGURE_DEPENDS c/*.c)
foreach(source ${programs})
  round_trip(${source})
endforeach()

round_trip(${here}/libraries/duktape-eval.c ${here}/libraries/tour.js)
round_trip(${here}/libraries/stb-image.c)
round_trip(${here}/libraries/stb-truetype.c /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf)
round_trip(${here}/libraries/stb-vorbis.c /usr/share/sounds/freedesktop/stereo/complete.oga)

# These lean on each compiler's own headers and builtins.
find_program(SUIF_TEST_CLANG NAMES clang-19 clang REQUIRED)
set(compilers ${CMAKE_C_COMPILER} ${SUIF_TEST_CLANG})
list(REMOVE_DUPLICATES compilers)
foreach(compiler ${compilers})
  cmake_path(GET compiler FILENAME name)
  add_test(NAME programs.compilers.${name} COMMAND ${here}/compilers.sh $<TARGET_FILE:suif> ${compiler})
endforeach()

add_test(NAME programs.odd-sources COMMAND ${here}/odd-sources.sh $<TARGET_FILE:suif> ${work}/odd)
add_test(NAME programs.random-groups
  COMMAND ${here}/random-groups.py $<TARGET_FILE:suif> 1 ${work}/random-groups)

# These print the C library's headers, and a whole library that is one.
set_property(TEST programs.stb-image programs.stb-truetype programs.stb-vorbis
  APPEND PROPERTY ENVIRONMENT HEADERS=expand)

file(GLOB goldens CONFIGURE_DEPENDS golden/*.c)
foreach(source ${goldens})
  cmake_path(GET source STEM name)
  add_test(NAME programs.golden.${name} COMMAND ${here}/golden.sh $<TARGET_FILE:suif> ${source})
endforeach()

foreach(kind sum logic choice else-if statements locals cases initializer blocks)
  add_test(NAME programs.deep.${kind}
    COMMAND ${here}/deep.sh $<TARGET_FILE:suif> ${kind} ${work}/deep-${kind})
endforeach()

file(GLOB hand_written CONFIGURE_DEPENDS standard/*.sir)
foreach(program ${hand_written})
  cmake_path(GET program STEM name)
  add_test(NAME programs.standard.${name}
    COMMAND ${here}/standard.sh $<TARGET_FILE:suif> ${program} ${work}/standard-${name})
  set_tests_properties(programs.standard.${name} PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER})
endforeach()
add_test(NAME programs.standard-classes
  COMMAND ${here}/standard-classes.sh $<TARGET_FILE:suif> ${PROJECT_SOURCE_DIR})

add_test(NAME programs.exec COMMAND ${here}/exec.sh $<TARGET_FILE:suif> ${work}/exec)
set_tests_properties(programs.exec PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER})

# It takes a minute under sanitizers, where the stb libraries stand for large programs.
if(SUIF_SANITIZE)
  set_tests_properties(programs.duktape-eval PROPERTIES DISABLED ON)
endif()
