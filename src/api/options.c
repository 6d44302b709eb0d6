#include "api/options.h"

#include "api/guard.h"
#include "base/calendar.h"
#include "base/decimal.h"
#include "base/suggest.h"

#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_THREADS = 1024, MEGABYTE = 1 << 20 };

#define WRONG(error, ...) FAIL((error), TROTH_BAD_USAGE, __VA_ARGS__)

bool option_parse_switch(bool *out, const char *value, Error *error) {
    if (!text_equal(value, "true") && !text_equal(value, "false"))
        return WRONG(error, "is true or false, not \"%s\"", value);
    *out = text_equal(value, "true");
    return true;
}

static bool parse_count(unsigned long *out, const char *value, unsigned long least, unsigned long most, Error *error) {
    char *end;
    *out = strtoul(value, &end, 10);
    if (!isdigit((unsigned char)*value) || *end || *out < least || *out > most)
        return WRONG(error, "needs a whole number from %lu to %lu, not \"%s\"", least, most, value);
    return true;
}

static bool parse_text(const char **out, const char *value, Error *error) {
    if (!*value)
        return WRONG(error, "needs a value that is not empty");
    *out = value;
    return true;
}

static bool append_text(StringList *list, Arena *arena, const char *value, Error *error) {
    if (!parse_text(&value, value, error))
        return false;
    LIST_PUSH(arena, list, value);
    return true;
}

static bool parse_mark(char *out, const char *value, const char *allowed, const char *spelled, Error *error) {
    if (strlen(value) != 1 || !strchr(allowed, *value))
        return WRONG(error, "is %s, not \"%s\"", spelled, value);
    *out = *value;
    return true;
}

/* `count` if it is none of them. */
static size_t index_of(const char *value, const char *const *names, size_t count) {
    size_t index = 0;
    while (index < count && !text_equal(value, names[index]))
        index++;
    return index;
}

static bool set_data(Options *options, const char *value, Error *error) {
    return append_text(&options->run.data, options->arena, value, error);
}

static bool set_dataset(Options *options, const char *value, Error *error) {
    return append_text(&options->run.datasets, options->arena, value, error);
}

static bool set_server(Options *options, const char *value, Error *error) {
    return parse_text(&options->run.server, value, error);
}

static bool set_variable(Options *options, const char *value, Error *error) {
    const char *equals = strchr(value, '=');
    /* The value is left out of the message, since it may be a secret. */
    if (!equals || equals == value)
        return WRONG(error, "needs NAME=VALUE");
    const char *name = text_slice(options->arena, value, (size_t)(equals - value));
    LIST_EACH (variable, options->variables) {
        if (text_equal(variable->name, name)) {
            variable->value = equals + 1;
            return true;
        }
    }
    LIST_PUSH(options->arena, &options->variables, (Variable){name, equals + 1});
    return true;
}

static bool set_now(Options *options, const char *value, Error *error) {
    Moment moment;
    if (!calendar_parse(&moment, value, strlen(value)))
        return WRONG(error, "needs a time such as 2026-03-10T12:00:00Z, not \"%s\"", value);
    options->run.now = moment.micros;
    options->now_given = true;
    return true;
}

static bool set_where(Options *options, const char *value, Error *error) {
    if (options->run.where)
        return WRONG(error, "is given twice; join the conditions with AND");
    return parse_text(&options->run.where, value, error);
}

static bool set_samples(Options *options, const char *value, Error *error) {
    unsigned long count;
    if (!parse_count(&count, value, 0, MOST_SAMPLES, error))
        return false;
    options->run.samples = count;
    return true;
}

static bool set_strict(Options *options, const char *value, Error *error) {
    return option_parse_switch(&options->strict, value, error);
}

static bool set_on_failure(Options *options, const char *value, Error *error) {
    static const char *const names[] = {
        [ON_FAILURE_BLOCK] = "block", [ON_FAILURE_WARN] = "warn", [ON_FAILURE_QUARANTINE] = "quarantine"};
    size_t index = index_of(value, names, COUNT_OF(names));
    if (index == COUNT_OF(names))
        return WRONG(error, "is warn, block or quarantine, not \"%s\"", value);
    options->run.on_failure = (OnFailure)index;
    return true;
}

static bool set_explain(Options *options, const char *value, Error *error) {
    return option_parse_switch(&options->run.explain, value, error);
}

/* The names of formats are the sources' to judge. */
static bool set_data_format(Options *options, const char *value, Error *error) {
    return parse_text(&options->run.data_format, value, error);
}

static bool set_encoding(Options *options, const char *value, Error *error) {
    iconv_t converter = iconv_open("UTF-8", value);
    if ((intptr_t)converter == -1)
        return WRONG(error, "needs an encoding that `iconv -l` lists, such as windows-1252, not \"%s\"", value);
    iconv_close(converter);
    return parse_text(&options->run.text.encoding, value, error);
}

static bool set_delimiter(Options *options, const char *value, Error *error) {
    if (text_equal_any_case(value, "tab") || text_equal(value, "\\t"))
        value = "\t";
    if (strlen(value) != 1 || !isascii(*value) || strchr("\"\r\n", *value))
        return WRONG(error, "needs `tab` or one ASCII character other than a quote or line end, not \"%s\"", value);
    options->run.text.delimiter = *value;
    return true;
}

static bool set_null(Options *options, const char *value, Error *error) {
    (void)error;
    LIST_PUSH(options->arena, &options->run.text.nulls, value);
    return true;
}

static bool set_decimal(Options *options, const char *value, Error *error) {
    if (*value && *value == options->run.text.thousands_mark)
        return WRONG(error, "cannot be the same mark as the one for thousands");
    return parse_mark(&options->run.text.decimal_mark, value, ".,", "a point or a comma", error);
}

static bool set_thousands(Options *options, const char *value, Error *error) {
    if (*value && *value == options->run.text.decimal_mark)
        return WRONG(error, "cannot be the same mark as the one for decimals");
    return parse_mark(&options->run.text.thousands_mark, value, ",. '_",
                      "a comma, a point, a space, an apostrophe or an underscore", error);
}

static bool set_memory_limit(Options *options, const char *value, Error *error) {
    static const struct {
        const char *name;
        int shift;
    } units[] = {{"M", 20}, {"MB", 20}, {"MiB", 20}, {"G", 30}, {"GB", 30}, {"GiB", 30}};
    size_t digits = strspn(value, "0123456789.");
    const char *number = text_slice(options->arena, value, digits);
    const char *unit = text_trim(options->arena, value + digits);
    for (size_t index = 0; index < COUNT_OF(units); index++) {
        int64_t bytes;
        if (text_equal_any_case(unit, units[index].name) && decimal_is_valid(number) &&
            decimal_times(&bytes, number, INT64_C(1) << units[index].shift) && bytes >= MEGABYTE) {
            options->run.memory_limit = (uint64_t)bytes;
            return true;
        }
    }
    return WRONG(error, "needs a size of 1MB or more, such as 64MB or 2GB, not \"%s\"", value);
}

static bool set_threads(Options *options, const char *value, Error *error) {
    unsigned long count;
    if (!parse_count(&count, value, 1, MOST_THREADS, error))
        return false;
    options->run.threads = (unsigned)count;
    return true;
}

static bool set_plain_sql(Options *options, const char *value, Error *error) {
    return option_parse_switch(&options->run.plain_sql, value, error);
}

static bool set_accept(Options *options, const char *value, Error *error) {
    return parse_text(&options->gate.accept, value, error);
}

static bool set_reject(Options *options, const char *value, Error *error) {
    return parse_text(&options->gate.reject, value, error);
}

static bool set_keep(Options *options, const char *value, Error *error) {
    static const char *const names[] = {[KEEP_FIRST] = "first", [KEEP_LAST] = "last", [KEEP_NONE] = "none"};
    size_t index = index_of(value, names, COUNT_OF(names));
    if (index == COUNT_OF(names))
        return WRONG(error, "is first, last or none, not \"%s\"", value);
    options->gate.keep = (Keep)index;
    return true;
}

static bool set_order_by(Options *options, const char *value, Error *error) {
    return parse_text(&options->gate.order_by, value, error);
}

static bool set_max_rejected(Options *options, const char *value, Error *error) {
    bool is_percent = text_ends_with(value, "%");
    const char *number = text_trim(options->arena, text_slice(options->arena, value, strlen(value) - is_percent));
    bool sound = decimal_is_valid(number) && !number[strspn(number, is_percent ? "0123456789." : "0123456789")];
    if (!sound || (is_percent && decimal_compare_text(number, "100") > 0))
        return WRONG(error, "needs a number of rows, such as 100, or a percent, such as 5%%, not \"%s\"", value);
    options->gate.max_rejected = number;
    options->gate.max_is_percent = is_percent;
    return true;
}

static bool set_all(Options *options, const char *value, Error *error) {
    return option_parse_switch(&options->draft_all, value, error);
}

static bool set_out(Options *options, const char *value, Error *error) {
    return parse_text(&options->draft_folder, value, error);
}

enum {
    VERIFY = JOB_BIT(JOB_VERIFY),
    LINT = JOB_BIT(JOB_LINT),
    GATE = JOB_BIT(JOB_GATE),
    DRAFT = JOB_BIT(JOB_DRAFT),
    CHECKING = VERIFY | GATE,
    READING = CHECKING | DRAFT
};

static const OptionSpec specs[] = {
    {"data", "[NAME=]PATH", READING, "A file, glob or folder, or - for standard input; repeatable", set_data},
    {"accept", "FILE", GATE, "Where good rows go: .csv, .tsv, .jsonl or .parquet", set_accept},
    {"reject", "FILE", GATE, "Where bad rows go, each with its reasons", set_reject},
    {"max-rejected", "N|N%", GATE, "Block the batch if more rows than this are bad", set_max_rejected},
    {"keep", "WHICH", GATE, "Of duplicates, the first (default), the last or none", set_keep},
    {"order-by", "COLUMNS", GATE, "What first and last go by, as in `updated_at desc`", set_order_by},
    {"all", NULL, DRAFT, "Draft each dataset of a folder or database; needs --out", set_all},
    {"out", "FOLDER", DRAFT, "Where --all writes its contracts", set_out},
    {"dataset", "NAME", READING, "Only this dataset; repeatable", set_dataset},
    {"server", "NAME", CHECKING, "Take the data from this server of the contract", set_server},
    {"set", "NAME=VALUE", CHECKING | LINT, "Give a contract's variable a value; repeatable", set_variable},
    {"now", "TIME", READING, "The present, for freshness (default: the clock)", set_now},
    {"where", "SQL", VERIFY, "Check only the rows that meet this condition", set_where},
    {"samples", "N", CHECKING, "Bad rows to show for each check (default: 5)", set_samples},
    {"strict", NULL, CHECKING | LINT, "Exit 1 on warnings too", set_strict},
    {"on-failure", "ACTION", CHECKING, "block, quarantine, or warn to turn failures into warnings", set_on_failure},
    {"explain", NULL, CHECKING, "Show the SQL that was run", set_explain},
    {"data-format", "FORMAT", READING, "csv, tsv, json, jsonl, parquet or duckdb (default: by name)", set_data_format},
    {"encoding", "NAME", READING, "Of text files, such as windows-1252 (default: UTF-8)", set_encoding},
    {"delimiter", "CHAR", READING, "Between CSV cells, or `tab` (default: from the file)", set_delimiter},
    {"null", "TEXT", READING, "A CSV cell that stands for null, such as NA; repeatable", set_null},
    {"decimal", "CHAR", READING, "The decimal mark in CSV numbers: . or ,", set_decimal},
    {"thousands", "CHAR", READING, "The thousands mark in CSV numbers (default: none)", set_thousands},
    {"memory-limit", "SIZE", READING, "For unique keys, past which they go to disk (default: 256MB)", set_memory_limit},
    {"threads", "N", READING, "Threads to work on (default: one for each core)", set_threads},
    {"plain-sql", NULL, VERIFY, "Use only SQL, without the tuned kernels; slower", set_plain_sql},
};

const OptionSpec *option_at(size_t index) {
    return index < COUNT_OF(specs) ? &specs[index] : NULL;
}

static const Options defaults = {.run = {.samples = DEFAULT_SAMPLES, .memory_limit = DEFAULT_MEMORY_LIMIT}};

Options options_for_call(const troth_options *options) {
    Options settled = options ? *options : defaults;
    settled.arena = NULL; /* Several calls may share the options at once, so none may allocate from them. */
    if (!settled.now_given) {
        struct timespec clock;
        clock_gettime(CLOCK_REALTIME, &clock);
        settled.run.now = clock.tv_sec * MICROS_PER_SECOND + clock.tv_nsec / 1000;
    }
    return settled;
}

typedef struct OptionsCall {
    Arena *arena;
    Options *options;
    const char *name, *value;
} OptionsCall;

static bool create(void *context, Error *error) {
    (void)error;
    OptionsCall *call = context;
    call->options = NEW(call->arena, Options);
    *call->options = defaults;
    call->options->arena = call->arena;
    return true;
}

troth_options *troth_options_new(void) {
    OptionsCall call = {.arena = arena_new()};
    if (api_guard(call.arena, create, &call, NULL) != TROTH_OK)
        arena_free(call.arena);
    return call.options;
}

static bool refuse_name(const char *name, Error *error) {
    const char *names[COUNT_OF(specs)];
    for (size_t index = 0; index < COUNT_OF(specs); index++)
        names[index] = specs[index].name;
    const char *closest = suggest(name, names, COUNT_OF(names));
    if (closest)
        return WRONG(error, "unknown option \"%s\"; did you mean \"%s\"?", name, closest);
    return WRONG(error, "unknown option \"%s\"", name);
}

static bool set_by_name(void *context, Error *error) {
    const OptionsCall *call = context;
    for (const OptionSpec *spec = specs; spec < specs + COUNT_OF(specs); spec++) {
        if (!text_equal(spec->name, call->name))
            continue;
        if (!call->value)
            return WRONG(error, "--%s needs a value", spec->name);
        return spec->set(call->options, text_copy(call->arena, call->value), error) ||
               WRONG(error, "--%s %s", spec->name, error->message);
    }
    return refuse_name(call->name, error);
}

troth_status troth_options_set(troth_options *options, const char *name, const char *value, troth_error *error) {
    OptionsCall call = {options->arena, options, name, value};
    return api_guard(call.arena, set_by_name, &call, error);
}

void troth_options_on_progress(troth_options *options, troth_progress callback, void *context) {
    options->run.progress = (Progress){callback, context};
}

void troth_options_free(troth_options *options) {
    if (options)
        arena_free(options->arena);
}
