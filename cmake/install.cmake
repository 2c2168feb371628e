# Nothing installed holds an absolute path, so an installation can be moved or packed.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

if(WIN32)
    set(shared_dir ${CMAKE_INSTALL_BINDIR})
else()
    set(shared_dir ${CMAKE_INSTALL_LIBDIR})
endif()
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/hitmask)

install(FILES include/hitmask.h include/hitmask.hpp TYPE INCLUDE)
install(FILES ${copied} TYPE LIB)
install(PROGRAMS "${PROJECT_BINARY_DIR}/${soname}" DESTINATION ${shared_dir} RENAME ${real_name})
if(NOT soname STREQUAL real_name)
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/links")
    file(CREATE_LINK ${real_name} "${PROJECT_BINARY_DIR}/links/${soname}" SYMBOLIC)
    file(CREATE_LINK ${soname} "${PROJECT_BINARY_DIR}/links/${shared_library}" SYMBOLIC)
    install(DIRECTORY "${PROJECT_BINARY_DIR}/links/" TYPE LIB)
endif()

configure_package_config_file(cmake/hitmask-config.cmake.in hitmask-config.cmake
    INSTALL_DESTINATION ${package_dir}
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_dir)
# No later version breaks a program written against an earlier one.
write_basic_package_version_file(hitmask-config-version.cmake COMPATIBILITY AnyNewerVersion)
foreach(part config config-version targets)
    install(FILES "${PROJECT_BINARY_DIR}/hitmask-${part}.cmake" DESTINATION ${package_dir})
endforeach()

file(RELATIVE_PATH library_to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE private_libraries)
list(JOIN private_libraries " " private_libraries)
configure_file(cmake/hitmask.pc.in hitmask.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/hitmask.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES LICENSE-APACHE LICENSE-MIT THIRD-PARTY-LICENSES.txt TYPE DOC)
