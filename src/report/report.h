/* A result as text. Each format is one file and one row of the table in report.c. */
#pragma once

#include "base/error.h"
#include "check/result.h"

typedef struct Report {
    Arena *arena; /* Not the result's, which is left as it is. */
    const Result *result;
    bool color;
    bool verbose; /* Passed checks are listed too, in formats that leave them out. */
    Buffer text;
} Report;

typedef struct ReportFormat {
    const char *name;
    void (*write)(Report *report);
} ReportFormat;

/* `flags` are the TROTH_RENDER_* of troth.h. */
Report report_start(Arena *arena, const Result *result, unsigned flags);
bool report_format_find(const ReportFormat **out, Arena *arena, const char *name, Error *error);
char *report_render(Report *report, const ReportFormat *format);

void report_write_terminal(Report *report);
void report_write_json(Report *report);
void report_write_junit(Report *report);
void report_write_markdown(Report *report);
void report_write_sarif(Report *report);
void report_write_html(Report *report);
