#include "base/pattern.h"

#include "base/automaton.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

/* Steps for one value. A sound pattern needs a few for each byte; one that backtracks without end is stopped. */
enum { MATCH_LIMIT = 10 * 1000 * 1000, STACK_START = 32 * 1024, STACK_LIMIT = 64 * 1024 * 1024 };

struct Pattern {
    pcre2_code *code;
    bool compiled_to_machine_code;
    Automaton *automaton; /* May be NULL. */
};

struct PatternScratch {
    pcre2_match_data *data;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
};

static pcre2_code *compile(const char *source, Error *error) {
    uint32_t options = PCRE2_UTF | PCRE2_DOLLAR_ENDONLY | PCRE2_ALLOW_EMPTY_CLASS | PCRE2_NEVER_BACKSLASH_C;
    int problem;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, options, &problem, &offset, NULL);
    /* ECMA-262's \u00e9 needs an option that turns off the \x{e9} of database patterns, so it is set only on need. */
    if (!code && problem == PCRE2_ERROR_UNSUPPORTED_ESCAPE_SEQUENCE && offset && source[offset - 1] == 'u')
        code =
            pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, options | PCRE2_ALT_BSUX, &problem, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR reason[256];
        pcre2_get_error_message(problem, reason, sizeof reason);
        error_set(error, TROTH_BAD_CONTRACT, "%s, at character %zu", (const char *)reason, (size_t)offset);
    }
    return code;
}

bool pattern_compile(Pattern **out, const char *source, Error *error) {
    *out = NULL;
    pcre2_code *code = compile(source, error);
    if (!code)
        return false;
    *out = malloc(sizeof **out);
    if (!*out) {
        pcre2_code_free(code);
        return FAIL(error, TROTH_NO_MEMORY, "out of memory");
    }
    size_t machine_code_size = 0;
    if (pcre2_jit_compile(code, PCRE2_JIT_COMPLETE) == 0)
        pcre2_pattern_info(code, PCRE2_INFO_JITSIZE, &machine_code_size);
    **out = (Pattern){code, machine_code_size > 0, automaton_new(source)};
    return true;
}

void pattern_free(Pattern *pattern) {
    if (!pattern)
        return;
    pcre2_code_free(pattern->code);
    free(pattern->automaton);
    free(pattern);
}

bool pattern_is_valid(const char *source, Error *error) {
    pcre2_code *code = compile(source, error);
    pcre2_code_free(code);
    return code != NULL;
}

PatternScratch *pattern_scratch_new(void) {
    PatternScratch *scratch = calloc(1, sizeof *scratch);
    if (!scratch)
        return NULL;
    scratch->data = pcre2_match_data_create(1, NULL);
    scratch->context = pcre2_match_context_create(NULL);
    if (!scratch->data || !scratch->context) {
        pattern_scratch_free(scratch);
        return NULL;
    }
    pcre2_set_match_limit(scratch->context, MATCH_LIMIT);
    return scratch;
}

void pattern_scratch_free(PatternScratch *scratch) {
    if (!scratch)
        return;
    pcre2_match_data_free(scratch->data);
    pcre2_match_context_free(scratch->context);
    pcre2_jit_stack_free(scratch->stack);
    free(scratch);
}

/* The default stack serves all but repeated groups over long values. */
static bool grow_stack(PatternScratch *scratch) {
    if (scratch->stack)
        return false;
    scratch->stack = pcre2_jit_stack_create(STACK_START, STACK_LIMIT, NULL);
    pcre2_jit_stack_assign(scratch->context, NULL, scratch->stack);
    return scratch->stack != NULL;
}

PatternMatch pattern_search(const Pattern *pattern, PatternScratch *scratch, const char *text, size_t length) {
    PCRE2_SPTR subject = (PCRE2_SPTR)text;
    int found = pattern->compiled_to_machine_code
                    ? pcre2_jit_match(pattern->code, subject, length, 0, 0, scratch->data, scratch->context)
                    : pcre2_match(pattern->code, subject, length, 0, 0, scratch->data, scratch->context);
    if (found >= 0 || found == PCRE2_ERROR_NOMATCH)
        return found >= 0 ? PATTERN_YES : PATTERN_NO;
    if (found == PCRE2_ERROR_JIT_STACKLIMIT && grow_stack(scratch))
        return pattern_search(pattern, scratch, text, length);
    return PATTERN_UNDECIDED;
}

bool pattern_search_all(const Pattern *pattern, PatternScratch *scratch, const Slice *texts, size_t count,
                        PatternMatch *out) {
    if (pattern->automaton)
        automaton_search(pattern->automaton, texts, count, out);
    for (size_t index = 0; index < count; index++) {
        if (pattern->automaton && out[index] != PATTERN_UNDECIDED)
            continue;
        out[index] = pattern_search(pattern, scratch, texts[index].text, texts[index].length);
        if (out[index] == PATTERN_UNDECIDED)
            return false;
    }
    return true;
}
