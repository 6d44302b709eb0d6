#include "report/report.h"

static const ReportFormat formats[] = {
    {"terminal", report_write_terminal}, {"json", report_write_json},   {"junit", report_write_junit},
    {"markdown", report_write_markdown}, {"sarif", report_write_sarif}, {"html", report_write_html},
};

Report report_start(Arena *arena, const Result *result, unsigned flags) {
    return (Report){.arena = arena,
                    .result = result,
                    .color = flags & TROTH_RENDER_COLOR,
                    .verbose = flags & TROTH_RENDER_VERBOSE,
                    .text = {.arena = arena}};
}

bool report_format_find(const ReportFormat **out, Arena *arena, const char *name, Error *error) {
    StringList names = {0};
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        if (text_equal(name, formats[index].name)) {
            *out = &formats[index];
            return true;
        }
        LIST_PUSH(arena, &names, formats[index].name);
    }
    return FAIL(error, TROTH_BAD_USAGE, "unknown report format \"%s\"; the formats are %s", name ? name : "",
                text_join(arena, names, ", "));
}

char *report_render(Report *report, const ReportFormat *format) {
    format->write(report);
    return buffer_text(&report->text);
}
