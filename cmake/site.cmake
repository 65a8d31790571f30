# Embeds the dashboard's sources from website/, and Chart.js, in the program.
set(website ${PROJECT_SOURCE_DIR}/website)

find_file(BENCHGATE_CHART_JS chart.min.js
    PATHS /usr/share/javascript/chart.js ${PROJECT_SOURCE_DIR}/node_modules/chart.js/dist
    NO_DEFAULT_PATH
    DOC "chart.min.js of Chart.js 3.9")
if(NOT BENCHGATE_CHART_JS)
    message(FATAL_ERROR "Chart.js 3.9 is missing: install libjs-chart.js, or run `npm ci`, "
                        "or set BENCHGATE_CHART_JS to its chart.min.js")
endif()
benchgate_embed(site_chart_js ${BENCHGATE_CHART_JS})

foreach(file templates/page.html templates/board.html content/guide.html content/empty.html
             styles/palette.css styles/page.css styles/chart.css)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER site_${name} symbol)
    benchgate_embed(${symbol} ${website}/${file})
endforeach()

# Browsers refuse module scripts on file://, so the modules are joined into one block, with main.js
# last. In a strict block, a name that two of them declare is an error rather than a surprise.
file(GLOB scripts CONFIGURE_DEPENDS ${website}/scripts/*.js)
list(REMOVE_ITEM scripts ${website}/scripts/main.js)
list(APPEND scripts ${website}/scripts/main.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
set(bundle "")
foreach(script ${scripts})
    file(READ ${script} text)
    string(REGEX REPLACE "\nimport [^;]*;" "" text "\n${text}")
    string(REPLACE "\nexport " "\n" text "${text}")
    string(APPEND bundle "${text}")
endforeach()
file(CONFIGURE OUTPUT dashboard.js CONTENT "'use strict';\n{@bundle@}\n" @ONLY)
benchgate_embed(site_dashboard_js ${PROJECT_BINARY_DIR}/dashboard.js)
