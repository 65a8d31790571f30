# Tells `benchgate init` where this source is published, so that its workflows can name the action:
# the GitHub repository that it was cloned from, at the newest of its commits that was pushed there.
set(BENCHGATE_ACTION "" CACHE STRING "OWNER/REPO@REF of the action (default: the clone's origin)")

function(benchgate_git variable)
    execute_process(COMMAND git ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                    OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    set(${variable} "${output}" PARENT_SCOPE)
endfunction()

function(benchgate_find_action variable)
    # A copy inside another project would find that project's origin.
    if(NOT EXISTS ${PROJECT_SOURCE_DIR}/.git)
        return()
    endif()
    benchgate_git(url config --get remote.origin.url)
    string(REGEX REPLACE "(\\.git/?|/)$" "" url "${url}")
    if(NOT url MATCHES "^([a-z]+://)?([^/@]+@)?github\\.com[:/]([A-Za-z0-9_-]+/[A-Za-z0-9_.-]+)$")
        return()
    endif()
    set(repository ${CMAKE_MATCH_3})

    benchgate_git(tips for-each-ref "--format=%(objectname)" refs/remotes/origin)
    string(REPLACE "\n" ";" tips "${tips}")
    benchgate_git(commit merge-base HEAD ${tips})
    if(commit)
        set(${variable} ${repository}@${commit} PARENT_SCOPE)
    endif()

    # Look again after a pull.
    benchgate_git(log rev-parse --path-format=absolute --git-path logs/HEAD)
    if(EXISTS "${log}")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${log}")
    endif()
endfunction()

if(NOT BENCHGATE_ACTION)
    benchgate_find_action(BENCHGATE_ACTION)
endif()
if(BENCHGATE_ACTION)
    set_property(SOURCE src/init/workflows.c APPEND PROPERTY COMPILE_DEFINITIONS
                 BENCHGATE_ACTION="${BENCHGATE_ACTION}")
endif()
