# What differs between platforms:
#
#   shared_library, import_library, static_library   the files that Cargo makes
#   soname, real_name                                what a program asks the loader for, and the file installed
#   system_libraries                                 what the static library needs
#   rustc_flags                                      how the shared library learns its soname

set(shared_library libhitmask.so)
set(import_library "")
set(static_library libhitmask.a)
set(rustc_flags "")

if(WIN32)
    set(shared_library hitmask.dll)
    set(soname ${shared_library})
    set(real_name ${shared_library})
    set(system_libraries ntdll userenv ws2_32 dbghelp)
    if(MSVC)
        set(import_library hitmask.dll.lib)
        set(static_library hitmask.lib)
    else()
        set(import_library libhitmask.dll.a)
    endif()
elseif(APPLE)
    set(shared_library libhitmask.dylib)
    set(soname libhitmask.${PROJECT_VERSION_MAJOR}.dylib)
    set(real_name libhitmask.${PROJECT_VERSION}.dylib)
    set(system_libraries "")
    set(rustc_flags -Clink-arg=-Wl,-install_name,@rpath/${soname})
elseif(ANDROID)
    # An APK takes only files that end in .so.
    set(soname ${shared_library})
    set(real_name ${shared_library})
    set(system_libraries dl log m)
    set(rustc_flags -Clink-arg=-Wl,-soname,${soname})
else()
    set(soname ${shared_library}.${PROJECT_VERSION_MAJOR})
    set(real_name ${shared_library}.${PROJECT_VERSION})
    set(system_libraries pthread ${CMAKE_DL_LIBS} m)
    set(rustc_flags -Clink-arg=-Wl,-soname,${soname})
endif()
