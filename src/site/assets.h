/* The files of website/, which cmake/site.cmake embeds in the program. */
#pragma once

extern const char site_page_html[], site_board_html[], site_guide_html[], site_empty_html[];
extern const char site_palette_css[], site_page_css[], site_chart_css[];
extern const char site_dashboard_js[], site_chart_js[];
