# Says that something is not built, since what it needs is missing.
function(terracull_leave_out what why)
    message(STATUS "terracull: leaving out ${what}: ${why}")
endfunction()
