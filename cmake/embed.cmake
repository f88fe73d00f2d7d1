# terracull_embed(<target> <namespace> <function> <file>...) compiles text files into a target, behind
#     std::string_view <namespace>::<function>(std::string_view fileName);
# which returns an empty view for a name that it does not know.
if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(terracull_embed target namespace function)
        set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp)
        add_custom_command(
            OUTPUT ${output}
            COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DNAMESPACE=${namespace} -DFUNCTION=${function}
                    "-DFILES=${ARGN}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            COMMENT "Embedding files for ${function}()"
            VERBATIM)
        target_sources(${target} PRIVATE ${output})
        set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endfunction()
    return()
endif()

set(body "")
foreach(path IN LISTS FILES)
    get_filename_component(name ${path} NAME)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(APPEND body "    if (name == \"${name}\") {\n"
                       "        static constexpr char text[] = {${bytes}0};\n"
                       "        return {text, sizeof text - 1};\n    }\n")
endforeach()
file(WRITE ${OUTPUT} "#include <string_view>\nnamespace ${NAMESPACE} {\n"
                     "std::string_view ${FUNCTION}(std::string_view name) {\n${body}    return {};\n}\n}\n")
