# libFuzzer targets for the text parsers. docs/formats.md has the commands.
option(BENCHGATE_FUZZ "Build the fuzz targets; needs Clang" OFF)
if(NOT BENCHGATE_FUZZ)
    return()
endif()

# The parsers are built again with coverage, so that the program itself stays as it is.
file(GLOB fuzzed_sources CONFIGURE_DEPENDS src/formats/*.c src/git/*.c src/model/*.c src/util/*.c
     src/gate/perf_accept.c src/manifest/placeholders.c src/measure/pass_formats.c src/measure/words.c)
add_library(fuzzed STATIC ${fuzzed_sources})
target_include_directories(fuzzed PUBLIC src)
target_link_libraries(fuzzed PUBLIC PkgConfig::libraries m)
target_compile_options(fuzzed PUBLIC -fsanitize=fuzzer-no-link,address,undefined
                       -fno-sanitize-recover=all -O1 -g)
target_link_options(fuzzed PUBLIC -fsanitize=fuzzer,address,undefined
                    LINKER:--wrap=g_intern_string,--wrap=g_intern_static_string)

add_custom_target(fuzzers)
foreach(name fuzz_results fuzz_history fuzz_passes fuzz_command fuzz_message fuzz_verdict)
    add_executable(${name} tests/fuzz/${name}.c tests/fuzz/interned.c)
    target_link_libraries(${name} PRIVATE fuzzed)
    add_dependencies(fuzzers ${name})
endforeach()
