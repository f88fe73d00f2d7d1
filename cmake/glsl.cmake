# The project's one GLSL preprocessor, which runs at build time. It pastes each `#include "path"` once, from beside the
# file that names it or else from the top of the shader folder, and leaves all else to the driver.
#
# In a whole shader, which is a file that starts with #version, it adds the comment `//line LINE path` wherever the file
# changes, so that a line in a driver's log can be traced to its file by glsl/shader_log.hpp. #line would not do,
# because Mesa loses its file number in most messages. A snippet for a host's shader gets no marks.
#
#     terracull_embed_shaders(<target> <namespace> <function> <shader folder> <path in it>...)
#
# compiles the results into a target, behind
#
#     std::string_view <namespace>::<function>(std::string_view path);
#
# which returns an empty view for a path that it does not know. To write one result to a file instead, for glslang,
# whose own kind of #line takes a path:
#
#     cmake -DFOLDER=shaders -DPATHS=cull/cull_groups.comp -DOUTPUT=whole.comp -P cmake/glsl.cmake
if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(terracull_embed_shaders target namespace function folder)
        set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp)
        file(GLOB_RECURSE included CONFIGURE_DEPENDS ${folder}/*)
        add_custom_command(
            OUTPUT ${output}
            COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DNAMESPACE=${namespace} -DFUNCTION=${function}
                    -DFOLDER=${folder} "-DPATHS=${ARGN}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${included} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            COMMENT "Embedding shaders for ${function}()"
            VERBATIM)
        target_sources(${target} PRIVATE ${output})
        target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/glsl)
        set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endfunction()
    return()
endif()

cmake_minimum_required(VERSION 3.21)

# Appends the file to `text`, and its path to `pasted`, in the caller's scope.
function(paste path)
    list(APPEND pasted ${path})
    file(READ ${FOLDER}/${path} rest)
    set(line 1)
    if(rest MATCHES "^#version[^\n]*\n")
        set(marked TRUE)
        string(APPEND text "${CMAKE_MATCH_0}")
        string(LENGTH "${CMAKE_MATCH_0}" length)
        string(SUBSTRING "${rest}" ${length} -1 rest)
        set(line 2)
    endif()

    while(TRUE)
        if(marked AND FUNCTION)
            string(APPEND text "//line ${line} ${path}\n")
        elseif(marked)
            string(APPEND text "#extension GL_GOOGLE_cpp_style_line_directive : require\n#line ${line} \"${path}\"\n")
        endif()
        string(FIND "\n${rest}" "\n#include " start)
        string(SUBSTRING "${rest}" 0 ${start} before)
        string(APPEND text "${before}")
        if(start EQUAL -1)
            break()
        endif()

        string(REGEX REPLACE "[^\n]" "" breaks "${before}")
        string(LENGTH "${breaks}" lines)
        math(EXPR line "${line} + ${lines}")
        string(SUBSTRING "${rest}" ${start} -1 rest)
        if(NOT rest MATCHES "^#include \"([^\"]+)\"[^\n]*\n?")
            message(FATAL_ERROR "${FOLDER}/${path}:${line}: an #include needs a path in quotes")
        endif()
        set(name ${CMAKE_MATCH_1})
        string(LENGTH "${CMAKE_MATCH_0}" length)
        string(SUBSTRING "${rest}" ${length} -1 rest)

        cmake_path(REPLACE_FILENAME path ${name} OUTPUT_VARIABLE beside)
        if(EXISTS ${FOLDER}/${beside})
            cmake_path(NORMAL_PATH beside OUTPUT_VARIABLE name)
        elseif(NOT EXISTS ${FOLDER}/${name})
            message(FATAL_ERROR "${FOLDER}/${path}:${line}: there is no ${name} to include")
        endif()
        if(NOT name IN_LIST pasted)
            paste(${name})
        endif()
        math(EXPR line "${line} + 1")
    endwhile()

    if(NOT text MATCHES "\n$")
        string(APPEND text "\n")
    endif()
    set(text "${text}" PARENT_SCOPE)
    set(pasted "${pasted}" PARENT_SCOPE)
endfunction()

set(body "")
foreach(path IN LISTS PATHS)
    set(text "")
    set(pasted "")
    paste(${path})
    # MSVC limits the length of a string literal, but not that of an array.
    string(HEX "${text}" bytes)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(APPEND body "    if (path == \"${path}\") {\n"
                       "        static constexpr char text[] = {${bytes}0};\n"
                       "        return {text, sizeof text - 1};\n    }\n")
endforeach()

if(FUNCTION)
    file(WRITE ${OUTPUT} "#include <string_view>\nnamespace ${NAMESPACE} {\n"
                         "std::string_view ${FUNCTION}(std::string_view path) {\n${body}    return {};\n}\n}\n")
else()
    file(WRITE ${OUTPUT} "${text}")
endif()
