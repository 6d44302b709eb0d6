/* The public functions that read a result. */
#include "api/guard.h"
#include "report/report.h"

#include <stdlib.h>
#include <string.h>

const char *troth_version(void) {
    return TROTH_VERSION;
}

troth_outcome troth_result_outcome(const troth_result *result) {
    return result_outcome(result);
}

int troth_result_exit_status(const troth_result *result) {
    return result_exit_status(result);
}

typedef struct RenderCall {
    Report report; /* In an arena of its own, since threads share the result. */
    const char *format;
    char *text;
} RenderCall;

static bool render(void *context, Error *error) {
    RenderCall *call = context;
    const ReportFormat *format;
    if (!report_format_find(&format, call->report.arena, call->format, error))
        return false;
    call->text = strdup(report_render(&call->report, format));
    if (!call->text)
        arena_exhausted(call->report.arena);
    return true;
}

troth_status troth_result_render(char **out, const troth_result *result, const char *format, unsigned flags,
                                 troth_error *error) {
    RenderCall call = {.report = report_start(arena_new(), result, flags), .format = format};
    troth_status status = api_guard(call.report.arena, render, &call, error);
    arena_free(call.report.arena);
    *out = call.text;
    return status;
}

void troth_result_free(troth_result *result) {
    if (result)
        arena_free(result->arena);
}

void troth_text_free(char *text) {
    free(text);
}
