# Uses both libraries, and a dialect that requires one of suif's and one that lies beside it.
cmake_minimum_required(VERSION 3.20)
project(consumer LANGUAGES C)
find_package(suif 0.1 REQUIRED)
include(programs.cmake)
