# A toolchain file for 64-bit Windows with Debian's g++-mingw-w64-x86-64-posix and header-only dependencies.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)

# /usr/include also holds glibc, which must not reach this compiler. So these libraries get a root of their own.
set(borrowed ${CMAKE_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed}/usr/include)
foreach(library glm spdlog fmt stb)
    file(CREATE_LINK /usr/include/${library} ${borrowed}/usr/include/${library} SYMBOLIC)
endforeach()

list(APPEND CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32 ${borrowed}/usr)
list(APPEND CMAKE_PREFIX_PATH ${borrowed}/usr)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
# pkg-config knows nothing of those roots, and would offer the libraries of Linux.
set(ENV{PKG_CONFIG_LIBDIR} /usr/x86_64-w64-mingw32/lib/pkgconfig)
