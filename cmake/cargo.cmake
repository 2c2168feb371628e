# How Cargo is run:
#
#   cargo_commands   the COMMANDs that build the libraries
#   cargo_output     the folder that they leave them in

if(EMSCRIPTEN)
    message(FATAL_ERROR "For Emscripten, build hitmask with `make emscripten`: see docs/emscripten.md.")
endif()

set(rust_targets ${HITMASK_RUST_TARGET})
if(NOT rust_targets AND CMAKE_SYSTEM_NAME STREQUAL Darwin)
    list(TRANSFORM CMAKE_OSX_ARCHITECTURES APPEND -apple-darwin OUTPUT_VARIABLE rust_targets)
    list(TRANSFORM rust_targets REPLACE ^arm64- aarch64-)
endif()
if(CMAKE_CROSSCOMPILING AND NOT rust_targets)
    message(FATAL_ERROR "To cross-compile hitmask, set HITMASK_RUST_TARGET, for example to aarch64-unknown-linux-gnu.")
endif()

set(link_flags ${HITMASK_LINK_FLAGS})
if(CMAKE_CROSSCOMPILING AND NOT MSVC)
    list(APPEND rustc_flags "-Clinker=${CMAKE_C_COMPILER}")
    # One Clang serves every target, as in Android's NDK.
    if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID MATCHES Clang)
        list(APPEND link_flags --target=${CMAKE_C_COMPILER_TARGET})
    endif()
endif()
list(TRANSFORM link_flags PREPEND -Clink-arg=)

# The crate types are named because the rlib would turn LTO off.
set(cargo COMMAND "${HITMASK_CARGO}" rustc --locked --lib --crate-type cdylib,staticlib --profile ${HITMASK_PROFILE}
    --target-dir "${HITMASK_TARGET_DIR}" ${HITMASK_CARGO_FLAGS})
set(for_rustc -- ${rustc_flags} ${link_flags})
string(REGEX REPLACE "^dev$" debug profile_folder ${HITMASK_PROFILE})

set(cargo_commands "")
set(outputs "")
foreach(target IN LISTS rust_targets)
    list(APPEND cargo_commands ${cargo} --target ${target} ${for_rustc})
    list(APPEND outputs "${HITMASK_TARGET_DIR}/${target}/${profile_folder}")
endforeach()

list(LENGTH outputs count)
if(count EQUAL 0)
    set(cargo_commands ${cargo} ${for_rustc})
    set(cargo_output "${HITMASK_TARGET_DIR}/${profile_folder}")
elseif(count EQUAL 1)
    set(cargo_output ${outputs})
else()
    find_program(HITMASK_LIPO lipo REQUIRED DOC "What joins the architectures of a universal library")
    set(cargo_output "${PROJECT_BINARY_DIR}/universal")
    file(MAKE_DIRECTORY "${cargo_output}")
    foreach(library ${shared_library} ${static_library})
        list(TRANSFORM outputs APPEND /${library} OUTPUT_VARIABLE thin)
        list(APPEND cargo_commands COMMAND "${HITMASK_LIPO}" -create ${thin} -output "${cargo_output}/${library}")
    endforeach()
endif()
