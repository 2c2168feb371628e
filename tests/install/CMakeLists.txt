# A game outside the checkout. With FROM_GIT it fetches hitmask from that URL; without, it finds an installed one.
cmake_minimum_required(VERSION 3.21)
set(LANGUAGE CXX CACHE STRING "CXX for main.cpp, or C for main.c")
project(game ${LANGUAGE})
file(GLOB main main.c main.cpp)
set(CMAKE_CXX_STANDARD 17)

if(FROM_GIT)
    include(FetchContent)
    FetchContent_Declare(hitmask GIT_REPOSITORY "${FROM_GIT}" GIT_TAG "${TAG}")
    FetchContent_MakeAvailable(hitmask)
else()
    find_package(hitmask 0.1 REQUIRED)
endif()

add_executable(shared ${main})
target_link_libraries(shared PRIVATE hitmask::hitmask)
add_executable(static ${main})
target_link_libraries(static PRIVATE hitmask::static)
