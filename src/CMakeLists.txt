include(${PROJECT_SOURCE_DIR}/cmake/dependencies.cmake)

# What the library's own sources see, and white-box tests of a static build. Its <glad/gl.h> is a table per instance,
# renamed so that it links beside any loader of the host's; a source file cannot use it and the host's at once.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
terracull_generate_glad(${glad} --mx)
add_custom_target(terracull_glad DEPENDS ${glad}/src/gl.c)
add_library(terracull_internal INTERFACE)
add_dependencies(terracull_internal terracull_glad)
target_include_directories(terracull_internal INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders)
target_include_directories(terracull_internal SYSTEM INTERFACE ${glad}/include)
target_compile_definitions(terracull_internal INTERFACE
    GladGLContext=TerracullGladContext
    gladLoadGLContext=terracullGladLoad
    gladLoadGLContextUserPtr=terracullGladLoadUserPtr)

# terracull_library(<target> <public name> <STATIC|SHARED|INTERFACE> <what it links>...)
function(terracull_library target name type)
    add_library(${target} ${type})
    add_library(terracull::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY TERRACULL_LIBRARIES ${target})
    if(type STREQUAL INTERFACE)
        target_link_libraries(${target} INTERFACE ${ARGN})
        return()
    endif()
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON
        C_VISIBILITY_PRESET hidden
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(${target} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders)
    # The package's config file adds GLM for C++ projects; a C project needs none.
    target_link_libraries(${target} PUBLIC ${ARGN} $<BUILD_INTERFACE:glm::glm>)
    terracull_warnings(${target})
endfunction()

function(terracull_add_folders target)
    set(patterns ${ARGN})
    list(TRANSFORM patterns APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    # A unity build joins the same files whether the library is static or shared.
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${ARGV1})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    target_sources(${target} PRIVATE ${sources})
endfunction()

# Each of these variables names the target that compiles its layer.
if(BUILD_SHARED_LIBS)
    terracull_library(terracull terracull SHARED)
    foreach(layer common mesh cull terrain mesh_store)
        terracull_library(terracull_${layer} ${layer} INTERFACE terracull)
        set(${layer} terracull)
    endforeach()
    target_compile_definitions(terracull PUBLIC TERRACULL_SHARED PRIVATE TERRACULL_BUILDING)
    # The soname follows the C interface, which every release keeps.
    set_target_properties(terracull PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
    if(NOT WIN32)
        # Hidden visibility alone still exports the standard library's templates.
        set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
        target_link_options(terracull PRIVATE LINKER:--version-script=${exports})
        set_property(TARGET terracull APPEND PROPERTY LINK_DEPENDS ${exports})
    endif()
else()
    terracull_library(terracull_common common STATIC)
    terracull_library(terracull_mesh mesh STATIC terracull_common)
    terracull_library(terracull_cull cull STATIC terracull_common)
    terracull_library(terracull_terrain terrain STATIC terracull_cull terracull_mesh)
    terracull_library(terracull_mesh_store mesh_store STATIC terracull_cull)
    terracull_library(terracull terracull STATIC terracull_terrain terracull_mesh_store)
    foreach(layer common mesh cull terrain mesh_store)
        set(${layer} terracull_${layer})
    endforeach()
endif()

terracull_add_folders(${common} common)
terracull_add_folders(${mesh} mesh)
terracull_add_folders(${cull} packing gl cull refine)
terracull_add_folders(${terrain} terrain streaming)
terracull_add_folders(${mesh_store} mesh_store)
terracull_add_folders(terracull c_api)

target_link_libraries(${cull} PRIVATE $<BUILD_INTERFACE:terracull_internal> Threads::Threads)
target_link_libraries(${terrain} PRIVATE $<BUILD_INTERFACE:terracull_internal>)
target_link_libraries(${mesh_store} PRIVATE $<BUILD_INTERFACE:terracull_internal>)

target_sources(${cull} PRIVATE ${glad}/src/gl.c)
# glad casts between function and object pointers.
set_source_files_properties(${glad}/src/gl.c PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-w>)

set_source_files_properties(c_api/boundary.cpp PROPERTIES COMPILE_DEFINITIONS TERRACULL_VERSION="${PROJECT_VERSION}")

# terracull_add_shaders(<target> <function> <pattern>...): each layer holds its own.
function(terracull_add_shaders target function)
    set(folder ${PROJECT_SOURCE_DIR}/shaders)
    list(TRANSFORM ARGN PREPEND ${folder}/)
    file(GLOB paths CONFIGURE_DEPENDS RELATIVE ${folder} ${ARGN})
    terracull_embed_shaders(${target} terracull::detail ${function} ${folder} ${paths})
endfunction()
terracull_add_shaders(${cull} cullShader gl/*.vert gl/*.frag gl/*.comp cull/*.comp cull/draw_data.glsl)
terracull_add_shaders(${cull} refineShader refine/*.comp)
terracull_add_shaders(${terrain} terrainShader terrain/*.comp terrain/terrain_vertex.glsl)
terracull_add_shaders(${mesh_store} meshStoreShader mesh_store/*.comp)

# spdlog and fmt are compiled in under other namespaces: nothing to link, and no clash with a host's own versions.
target_link_libraries(${cull} PRIVATE $<BUILD_INTERFACE:terracull_spdlog_headers>)
set_source_files_properties(gl/log.cpp PROPERTIES COMPILE_DEFINITIONS "spdlog=terracull_spdlog;fmt=terracull_fmt")
