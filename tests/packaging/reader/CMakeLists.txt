cmake_minimum_required(VERSION 3.21)
project(reader LANGUAGES CXX)

find_package(astrail 0.1 REQUIRED COMPONENTS io)
add_executable(reader main.cpp)
target_link_libraries(reader PRIVATE astrail::io)
