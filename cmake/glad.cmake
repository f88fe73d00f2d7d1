find_program(TERRACULL_GLAD glad REQUIRED DOC "glad 2 (Debian: python3-glad; PyPI: glad2)")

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
