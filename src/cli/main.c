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
    Product product;
    int status;
} Program;

static bool on_progress(void *bar, const char *activity, double fraction) {
    progress_bar_update(bar, activity, fraction);
    return !interrupt_requested();
}

static bool run_command(Program *program, Error *error) {
    const Invocation *invocation = &program->invocation;
    const Command *command = invocation->command;
    ProgressBar bar = progress_bar_start(invocation->arena);
    troth_options_on_progress(invocation->options, on_progress, &bar);
    interrupt_catch();
    bool done = command->produce ? command->produce(&program->product, invocation, error)
                                 : command->run(&program->result, invocation->operands.items,
                                                invocation->operands.count, invocation->options, error) == TROTH_OK;
    progress_bar_erase(&bar);
    /* Ctrl-C also ends whatever feeds standard input, so even a run that came to its end may have seen only a part. */
    bool delivered = program->result && program->result->gate; /* A gate looks for Ctrl-C just before it does. */
    if (interrupt_requested() && !delivered)
        return FAIL(error, TROTH_CANCELLED, "stopped before the end%s",
                    command->produce ? "" : ", so there is no verdict");
    return done;
}

/* `failure` is NULL if the command succeeded. Otherwise --output is left as it was. */
static int deliver_product(Invocation *invocation, const Product *product, const Error *failure) {
    Error error;
    if (product->text && (!failure || product->stands_alone) &&
        !output_write(invocation->output, product->text, &error))
        failure = &error;
    LIST_EACH (message, product->failures)
        output_complain(invocation->arena, *message);
    invocation->output = NULL;
    invocation->format = NULL;
    if (failure)
        return deliver_failure(invocation, failure);
    return product->failures.count ? EXIT_CANNOT_CHECK : 0;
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
    sound = sound && run_command(program, &error);
    if (invocation->command && invocation->command->produce)
        return deliver_product(invocation, &program->product, sound ? NULL : &error);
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
