cmake_minimum_required(VERSION 3.21)
project(astrail VERSION 0.1.0 LANGUAGES CXX)

add_subdirectory(src)
