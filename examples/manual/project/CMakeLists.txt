cmake_minimum_required(VERSION 3.20)
project(listing LANGUAGES C)
add_executable(listing ../main.c ../list.c)
