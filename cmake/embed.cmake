# benchgate_embed(SYMBOL FILE) compiles FILE into the program as the NUL-terminated
# `const char SYMBOL[]`. The build runs this same file as a script to write the C source.
if(CMAKE_SCRIPT_MODE_FILE)
    file(READ ${INPUT} hex HEX)
    string(REGEX REPLACE "(................................)" "\\1\"\n\"" hex "${hex}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" escaped "${hex}")
    file(WRITE ${OUTPUT} "const char ${SYMBOL}[] =\n\"${escaped}\";\n")
    return()
endif()

function(benchgate_embed symbol file)
    set(source ${PROJECT_BINARY_DIR}/embedded/${symbol}.c)
    add_custom_command(
        OUTPUT ${source}
        COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DINPUT=${file} -DOUTPUT=${source}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        VERBATIM)
    target_sources(core PRIVATE ${source})
endfunction()
