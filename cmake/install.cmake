# The installed library, its CMake and pkg-config files, and the CPack archive.
include(CMakePackageConfigHelpers)

get_property(libraries GLOBAL PROPERTY TERRACULL_LIBRARIES)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/terracull)
install(TARGETS ${libraries} EXPORT terracull)
install(EXPORT terracull NAMESPACE terracull:: FILE terracull-targets.cmake DESTINATION ${config_dir})
install(DIRECTORY include/terracull TYPE INCLUDE)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/terracull OPTIONAL)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/terracull OPTIONAL)

if(BUILD_SHARED_LIBS)
    set(base_target terracull::terracull)
    set(cxx_runtime "")
    set(pc_cflags -DTERRACULL_SHARED)
    set(pc_libs -lterracull)
else()
    set(base_target terracull::common)
    # What a C++ compiler links by itself, and a C compiler must be told.
    set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(REMOVE_ITEM cxx_runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES} "")
    set(pc_cflags "")
    set(pc_libs terracull terracull_terrain terracull_mesh_store terracull_cull terracull_mesh terracull_common ${cxx_runtime})
    list(TRANSFORM pc_libs PREPEND -l)
    list(APPEND pc_libs ${CMAKE_THREAD_LIBS_INIT})
    list(JOIN pc_libs " " pc_libs)
endif()

configure_file(cmake/terracull-config.cmake.in terracull-config.cmake @ONLY)
write_basic_package_version_file(terracull-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/terracull-config.cmake ${PROJECT_BINARY_DIR}/terracull-config-version.cmake
        DESTINATION ${config_dir})

# Paths are relative to the .pc file, so that an installed tree can be moved.
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/terracull.pc.in terracull.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/terracull.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TERRACULL_BUILD_VIEWER AND TARGET chunk-viewer)
    if(BUILD_SHARED_LIBS)
        file(RELATIVE_PATH libdir ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
        set_target_properties(chunk-viewer PROPERTIES INSTALL_RPATH $ORIGIN/${libdir})
    endif()
    install(TARGETS chunk-viewer)
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    include(CPack)
endif()
