# The parts beside the library are ON, OFF or AUTO. AUTO builds what the dependencies allow, and ON demands it.
function(terracull_optional_part option help)
    set(default OFF)
    if(PROJECT_IS_TOP_LEVEL)
        set(default AUTO)
    endif()
    if(NOT DEFINED ${option} OR DEFINED CACHE{${option}})
        set(${option} ${default} CACHE STRING "${help}: ON, OFF, or AUTO for as much as can be built")
        set_property(CACHE ${option} PROPERTY STRINGS AUTO ON OFF)
    endif()
endfunction()

# Stops with `complaint` if the option is ON.
function(terracull_fail_if_demanded option complaint)
    string(TOUPPER "${${option}}" value)
    if(value AND NOT value STREQUAL AUTO)
        message(FATAL_ERROR "${option} is ${value}, but ${complaint}. Install what is missing, or set it to AUTO.")
    endif()
endfunction()

# Says that something is not built, since what it needs is missing. Tests that were demanded would then pass without
# having covered it, so for them it is an error.
function(terracull_leave_out what why)
    message(STATUS "terracull: leaving out ${what}: ${why}")
    terracull_fail_if_demanded(TERRACULL_BUILD_TESTS "${what} cannot be built: ${why}")
endfunction()
