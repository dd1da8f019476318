cmake_minimum_required(VERSION 3.20)
project(graph LANGUAGES C)
find_package(suif REQUIRED)

add_executable(metro main.c)
target_link_libraries(metro PRIVATE suif::static)
suif_add_dialect(metro metro.yaml)

enable_testing()
add_test(NAME examples.graph COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/test.sh $<TARGET_FILE:metro>)
