#include "cli/delivery.h"

#include "cli/output.h"
#include "report/finding.h"
#include "report/wording.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_CAUSES = 10 };

static bool is_for_terminal(const Invocation *invocation) {
    return !invocation->format || invocation->format->write == report_write_terminal;
}

static bool wants_color(const Invocation *invocation) {
    if (invocation->color != COLOR_AUTO)
        return invocation->color == COLOR_ALWAYS;
    const char *refusal = getenv("NO_COLOR");
    return !invocation->output && output_is_terminal(STDOUT_FILENO) && !(refusal && *refusal);
}

static bool write_report(const Invocation *invocation, const Result *result) {
    unsigned flags =
        (wants_color(invocation) ? TROTH_RENDER_COLOR : 0) | (invocation->verbose ? TROTH_RENDER_VERBOSE : 0);
    const char *format = invocation->format ? invocation->format->name : "terminal";
    Error error;
    char *text;
    bool written = troth_result_render(&text, result, format, flags, &error) == TROTH_OK &&
                   output_write(invocation->output, text, &error);
    troth_text_free(text);
    if (!written)
        output_complain(invocation->arena, error.message);
    return written;
}

static void complain_of_causes(Arena *arena, const Result *result) {
    StringList causes = {0};
    LIST_EACH (diagnostic, result->diagnostics.list)
        if ((*diagnostic)->severity == SEVERITY_ERROR)
            LIST_PUSH(arena, &causes, diagnostic_line(arena, *diagnostic));
    Report report = report_start(arena, result, 0);
    FindingList findings = findings_in_order(&report, false);
    LIST_EACH (finding, findings)
        if (finding->outcome == CHECK_ERROR)
            LIST_PUSH(arena, &causes,
                      text_format(arena, "%s: %s%s%s", finding->subject, finding->message, finding->help ? "; " : "",
                                  finding->help ? finding->help : ""));
    for (size_t index = 0; index < causes.count && index < MOST_CAUSES; index++)
        output_complain(arena, causes.items[index]);
    if (causes.count > MOST_CAUSES)
        output_complain(arena, text_format(arena, "and %zu more in the report", causes.count - MOST_CAUSES));
}

int deliver_result(const Invocation *invocation, const Result *result) {
    Arena *arena = invocation->arena;
    int status = result_exit_status(result);
    bool written = write_report(invocation, result);
    bool on_screen = written && is_for_terminal(invocation) && !invocation->output && output_is_merged();
    if (status == EXIT_CANNOT_CHECK && !on_screen)
        complain_of_causes(arena, result);
    if (written && invocation->output)
        output_complain(arena, text_format(arena, "%s; %s; the report is in %s", outcome_name(result_outcome(result)),
                                           run_summary(arena, result), invocation->output));
    /* A gate's status says whether the accepted file is there, and by now that is settled. */
    return written || result->gate ? status : EXIT_CANNOT_CHECK;
}

static const char *code_of(troth_status status) {
    static const char *const codes[] = {[TROTH_BAD_USAGE] = "usage",
                                        [TROTH_BAD_CONTRACT] = "invalid-contract",
                                        [TROTH_BAD_DATA] = "unreadable-data",
                                        [TROTH_BAD_QUERY] = "query",
                                        [TROTH_SYSTEM] = "system",
                                        [TROTH_NO_MEMORY] = "out-of-memory",
                                        [TROTH_CANCELLED] = "cancelled"};
    return codes[status];
}

int deliver_failure(const Invocation *invocation, const Error *error) {
    Arena *arena = invocation->arena;
    const Command *command = invocation->command;
    output_complain(arena, error->message);
    if (error->status == TROTH_BAD_USAGE)
        fprintf(stderr, "Try `troth %s%s--help`.\n", command ? command->name : "", command ? " " : "");
    if (invocation->output || !is_for_terminal(invocation)) {
        /* Lint's is as a run of verify: that makes any error its outcome, and has every key of its own. */
        Result *result = result_new(arena, command && command->job == JOB_GATE ? JOB_GATE : JOB_VERIFY);
        diagnose(&result->diagnostics, SEVERITY_ERROR, code_of(error->status), (Span){0}, "%s", error->message);
        write_report(invocation, result);
    }
    return EXIT_CANNOT_CHECK;
}
