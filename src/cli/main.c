#include "cli/delivery.h"
#include "cli/help.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/overwrite.h"
#include "cli/progress_bar.h"

#include <signal.h>
#include <stdio.h>

typedef struct Program {
    int argument_count;
    char **arguments;
    Invocation invocation;
    troth_result *result;
    int status;
} Program;

static bool on_progress(void *bar, const char *activity, double fraction) {
    progress_bar_update(bar, activity, fraction);
    return !interrupt_requested();
}

static bool run_command(troth_result **out, const Invocation *invocation, Error *error) {
    ProgressBar bar = progress_bar_start(invocation->arena);
    troth_options_on_progress(invocation->options, on_progress, &bar);
    interrupt_catch();
    troth_status status = invocation->command->run(out, invocation->operands.items, invocation->operands.count,
                                                   invocation->options, error);
    progress_bar_erase(&bar);
    /* Ctrl-C also ends whatever feeds standard input, so even a run that came to its end may have seen only a part. */
    if (interrupt_requested())
        return FAIL(error, TROTH_CANCELLED, "stopped before the end, so there is no verdict");
    return status == TROTH_OK;
}

static int print_information(const Invocation *invocation) {
    Arena *arena = invocation->arena;
    const char *text =
        invocation->help ? help_text(arena, invocation->command) : text_format(arena, "troth %s\n", troth_version());
    Error error;
    if (output_write(NULL, text, &error))
        return 0;
    output_complain(arena, error.message);
    return EXIT_CANNOT_CHECK;
}

static int run_program(Program *program) {
    Invocation *invocation = &program->invocation;
    if (!program->argument_count) {
        fputs(help_text(invocation->arena, NULL), stderr);
        return EXIT_CANNOT_CHECK;
    }
    Error error;
    bool sound = arguments_parse(invocation, program->argument_count, program->arguments, &error);
    if (sound && (invocation->help || invocation->version))
        return print_information(invocation);
    if (!overwrite_check(invocation, &error)) {
        invocation->output = NULL; /* The report of that mistake goes to standard output. */
        sound = false;
    }
    sound = sound && run_command(&program->result, invocation, &error);
    return sound ? deliver_result(invocation, program->result) : deliver_failure(invocation, &error);
}

static void run_guarded(void *context) {
    Program *program = context;
    program->status = run_program(program);
}

int main(int argc, char **argv) {
    /* A closed pipe or a limit on file size then fails the write, which is reported like any other fault. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    Program program = {.argument_count = argc - 1,
                       .arguments = argv + 1,
                       .invocation = {.arena = arena_new(), .options = troth_options_new()},
                       .status = EXIT_CANNOT_CHECK};
    Invocation *invocation = &program.invocation;
    if (!invocation->arena || !invocation->options || !arena_guard(invocation->arena, run_guarded, &program))
        fputs("troth: out of memory\n", stderr);
    troth_result_free(program.result);
    troth_options_free(invocation->options);
    arena_free(invocation->arena);
    interrupt_pass_on();
    return program.status;
}
