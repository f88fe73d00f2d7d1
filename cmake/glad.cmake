find_program(TERRACULL_GLAD glad DOC "glad 2 (Debian: python3-glad; PyPI: glad2)")
# glad 1 has the same name and other options. Neither tells its version, but only glad 2 can merge APIs.
execute_process(COMMAND ${TERRACULL_GLAD} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
if(NOT glad_help MATCHES "--merge")
    set(problem "it was not found")
    if(TERRACULL_GLAD)
        set(problem "${TERRACULL_GLAD} is glad 1, or does not run")
    endif()
    unset(TERRACULL_GLAD CACHE) # So that the next run looks again.
    message(FATAL_ERROR "terracull generates its OpenGL loader with glad 2, but ${problem}. To get it:\n"
                        "  apt install python3-glad   (Debian 12, Ubuntu 24.04 and later)\n"
                        "  pip install glad2          (anywhere; or pipx)\n"
                        "If `glad` is then not first on the PATH, give -DTERRACULL_GLAD=<its path>.")
endif()

# Generates an OpenGL 4.6 core loader in `directory`: include/glad/gl.h and src/gl.c. Further arguments go to glad.
function(terracull_generate_glad directory)
    add_custom_command(
        OUTPUT ${directory}/src/gl.c ${directory}/include/glad/gl.h
        COMMAND ${TERRACULL_GLAD} --quiet --reproducible --api gl:core=4.6
                --extensions GL_ARB_indirect_parameters,GL_ARB_shader_draw_parameters
                --out-path ${directory} c ${ARGN}
        COMMENT "Generating a GL loader"
        VERBATIM)
    file(MAKE_DIRECTORY ${directory}/include)
endfunction()
