# Writes GL_FUNCTION(name) to OUTPUT for each function of the glad header HEADER, so that no call escapes GlSpy.
file(READ ${HEADER} header)
string(REGEX MATCHALL "#define gl[A-Za-z0-9_]+ glad_" lines "${header}")
list(TRANSFORM lines REPLACE "#define (.+) glad_" "GL_FUNCTION(\\1)\n")
file(WRITE ${OUTPUT} ${lines})
