# The hosts are the numbered examples, copied beside this file and built as a stranger's project would be.
set(examples ${CMAKE_CURRENT_LIST_DIR}/examples)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

function(generate_glad folder version)
    execute_process(COMMAND glad --quiet --reproducible --api gl:core=${version}
                            --extensions= --out-path ${folder} c ${ARGN}
                    WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
    add_library(${folder} OBJECT ${PROJECT_BINARY_DIR}/${folder}/src/gl.c)
    target_include_directories(${folder} PUBLIC ${PROJECT_BINARY_DIR}/${folder}/include)
endfunction()

# A shared library that hides its loader, so that the hosts alone decide which loaders' names meet terracull.
generate_glad(glad_hidden 4.6)
set_target_properties(glad_hidden PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
add_library(example_support SHARED
    ${examples}/common/example_support.c ${examples}/common/headless_egl.c ${examples}/common/stb_image_write.c)
find_path(stb_folder stb_image_write.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(example_support SYSTEM PRIVATE ${stb_folder})
target_include_directories(example_support PUBLIC ${examples}/common)
target_compile_definitions(example_support PRIVATE EXAMPLE_SUPPORT_DIR="${examples}/common")
target_link_libraries(example_support PUBLIC OpenGL::OpenGL m PRIVATE OpenGL::EGL glad_hidden)
