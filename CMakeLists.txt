# Builds the libraries with Cargo, for FetchContent and add_subdirectory, and installs them. See docs/install.md.
cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(hitmask VERSION ${version} LANGUAGES C)

find_program(HITMASK_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED DOC "Cargo, from Rust 1.94 or later")
set(HITMASK_CARGO_FLAGS "" CACHE STRING "A list of further options for Cargo, such as --no-default-features")
set(HITMASK_PROFILE dist CACHE STRING "Cargo's profile: dist, small, or dev for a quick build")
set(HITMASK_LINK_FLAGS "" CACHE STRING "A list of options for the C compiler that links the shared library")
set(HITMASK_RUST_TARGET "" CACHE STRING "Rust's name for the platform to build for; empty: this one")
set(HITMASK_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo works")
option(HITMASK_INSTALL "Install hitmask's headers, libraries and package files" ${PROJECT_IS_TOP_LEVEL})

include(cmake/platform.cmake)
include(cmake/cargo.cmake)

set(link_libraries ${static_library} ${import_library})
list(TRANSFORM link_libraries PREPEND "${cargo_output}/" OUTPUT_VARIABLE built)
list(TRANSFORM link_libraries PREPEND "${PROJECT_BINARY_DIR}/" OUTPUT_VARIABLE copied)

# Cargo knows when there is nothing to do.
add_custom_target(hitmask_cargo ALL
    ${cargo_commands}
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${built} "${PROJECT_BINARY_DIR}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${cargo_output}/${shared_library}"
        "${PROJECT_BINARY_DIR}/${soname}"
    BYPRODUCTS ${copied} "${PROJECT_BINARY_DIR}/${soname}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)

configure_file(cmake/hitmask-targets.cmake.in hitmask-targets.cmake @ONLY)
include("${PROJECT_BINARY_DIR}/hitmask-targets.cmake")
_hitmask_import("${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}" "${PROJECT_BINARY_DIR}" GLOBAL)
add_dependencies(hitmask::hitmask hitmask_cargo)
add_dependencies(hitmask::static hitmask_cargo)

if(HITMASK_INSTALL)
    include(cmake/install.cmake)
endif()
