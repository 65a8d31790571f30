# Unit tests are C programs; command-line and browser tests are Node scripts that drive the
# built program. `cmake --build DIR --target tests` builds what `ctest` needs.
enable_testing()
add_custom_target(tests DEPENDS benchgate)

file(GLOB unit_tests CONFIGURE_DEPENDS tests/unit/test_*.c)
foreach(source ${unit_tests})
    cmake_path(GET source STEM name)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${name} PRIVATE core)
    add_dependencies(tests ${name})
    add_test(NAME unit/${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(unit/${name} PROPERTIES TIMEOUT 600 ENVIRONMENT G_SLICE=always-malloc)
endforeach()

file(GLOB script_tests CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests tests/*/*.test.mjs)
foreach(script ${script_tests})
    string(REPLACE .test.mjs "" name ${script})
    add_test(NAME ${name} COMMAND node --test tests/${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT BENCHGATE=$<TARGET_FILE:benchgate>)
endforeach()
