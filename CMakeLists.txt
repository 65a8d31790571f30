cmake_minimum_required(VERSION 3.22)
project(benchgate VERSION 0.1.0 DESCRIPTION "A performance-regression gate for CI" LANGUAGES C CXX)

option(BENCHGATE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BENCHGATE_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(cmake/embed.cmake)

find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET glib-2.0>=2.72 gsl jansson>=2.13 libcurl)
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${BENCHGATE_WERROR}>:-Werror>)

# A child's peak memory includes its parent's, so the launcher links libc alone and is never
# sanitized.
file(GLOB launcher_sources CONFIGURE_DEPENDS src/launcher/*.c)
add_executable(benchgate-launcher ${launcher_sources})
target_include_directories(benchgate-launcher PRIVATE src)

# Everything but main(), so that unit tests and fuzzers link the same code.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
list(REMOVE_ITEM core_sources ${launcher_sources} ${PROJECT_SOURCE_DIR}/src/main.c)
list(FILTER core_sources EXCLUDE REGEX "/src/cmd/")
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC src)
target_include_directories(core SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR})
target_link_libraries(core PUBLIC PkgConfig::libraries m)
target_compile_definitions(core PUBLIC BENCHGATE_VERSION="${PROJECT_VERSION}")
if(BENCHGATE_SANITIZE)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(core PUBLIC ${sanitizers} -O1 -g -fno-omit-frame-pointer)
    target_link_options(core PUBLIC ${sanitizers}
                        LINKER:--wrap=g_intern_string,--wrap=g_intern_static_string)
    target_sources(core INTERFACE ${PROJECT_SOURCE_DIR}/tests/fuzz/interned.c)
endif()

file(GLOB init_templates CONFIGURE_DEPENDS src/init/templates/*)
foreach(template ${init_templates})
    cmake_path(GET template FILENAME name)
    string(MAKE_C_IDENTIFIER init_${name} symbol)
    benchgate_embed(${symbol} ${template})
endforeach()
include(cmake/site.cmake)
include(cmake/action.cmake)

file(GLOB command_sources CONFIGURE_DEPENDS src/cmd/*.c)
add_executable(benchgate src/main.c ${command_sources})
target_link_libraries(benchgate PRIVATE core)
add_dependencies(benchgate benchgate-launcher)

include(cmake/package.cmake)
include(cmake/tests.cmake)
include(cmake/fuzz.cmake)

pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
add_executable(yardstick EXCLUDE_FROM_ALL benchmarks/tools/yardstick.c)
target_link_libraries(yardstick PRIVATE PkgConfig::jansson)
