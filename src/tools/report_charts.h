/* The pictures of the HTML report, as inline SVG. Many ranks are gathered into groups. */
#ifndef TOOLS_REPORT_CHARTS_H
#define TOOLS_REPORT_CHARTS_H

#include "report.h"

void draw_heat_maps(const struct report *report, FILE *out);
void draw_loads(const struct report *report, double mean, double most, FILE *out);

#endif
