/* JUnit XML for CI servers: a suite for each contract and a case for each check. A case fails exactly when it is a
 * reason for the exit status not to be 0, so a warning passes unless the run is strict. */
#include "report/escape.h"
#include "report/finding.h"

typedef enum Ending { ENDING_PASS, ENDING_SKIP, ENDING_FAILURE, ENDING_ERROR } Ending;

typedef struct Tally {
    size_t tests, by_ending[ENDING_ERROR + 1];
} Tally;

typedef struct Suite {
    const char *name;
    FindingList cases;
} Suite;
typedef LIST(Suite) SuiteList;

static Ending ending_of(const Finding *finding) {
    if (finding->fails_run)
        return finding->outcome == CHECK_ERROR ? ENDING_ERROR : ENDING_FAILURE;
    return finding->outcome == CHECK_SKIPPED ? ENDING_SKIP : ENDING_PASS;
}

static void tally_suite(Tally *tally, const Suite *suite) {
    tally->tests += suite->cases.count;
    LIST_EACH (finding, suite->cases)
        tally->by_ending[ending_of(finding)]++;
}

static void put_attribute(Report *report, const char *name, const char *value) {
    if (value)
        buffer_format(&report->text, " %s=\"%s\"", name,
                      escape_markup(report->arena, escape_visible(report->arena, value)));
}

static void open_group(Report *report, const char *tag, const char *name, Tally tally, double seconds) {
    buffer_add(&report->text, tag);
    put_attribute(report, "name", name);
    /* In whole numbers, since printf would write the decimal mark of the host program's locale. */
    unsigned long milliseconds = (unsigned long)(seconds * 1000);
    buffer_format(&report->text, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%lu.%03lu\">\n",
                  tally.tests, tally.by_ending[ENDING_FAILURE], tally.by_ending[ENDING_ERROR],
                  tally.by_ending[ENDING_SKIP], milliseconds / 1000, milliseconds % 1000);
}

static void put_ending(Report *report, const Finding *finding) {
    static const char *const tags[] = {
        [ENDING_SKIP] = "skipped", [ENDING_FAILURE] = "failure", [ENDING_ERROR] = "error"};
    Arena *arena = report->arena;
    const char *tag = tags[ending_of(finding)];
    const char *details = escape_markup(arena, finding_details(arena, finding));
    if (tag) {
        buffer_format(&report->text, "      <%s", tag);
        put_attribute(report, "message", finding->message);
        put_attribute(report, "type", finding->kind);
        buffer_format(&report->text, ">%s</%s>\n", details, tag);
    } else {
        buffer_format(&report->text, "      <system-out>warning: %s\n%s</system-out>\n",
                      escape_markup(arena, finding->message), details);
    }
}

static void put_case(Report *report, const Finding *finding) {
    buffer_add(&report->text, "    <testcase");
    put_attribute(report, "classname", finding->subject);
    put_attribute(report, "name", finding->id);
    put_attribute(report, "file", finding->place.file);
    if (finding->place.line)
        buffer_format(&report->text, " line=\"%u\"", finding->place.line);
    if (finding->outcome == CHECK_PASSED) {
        buffer_add(&report->text, "/>\n");
        return;
    }
    buffer_add(&report->text, ">\n");
    put_ending(report, finding);
    buffer_add(&report->text, "    </testcase>\n");
}

static bool has_finding_in(FindingList findings, const char *file) {
    LIST_EACH (finding, findings)
        if (text_equal(finding->place.file, file))
            return true;
    return false;
}

/* For lint, a file with nothing to report is a case that passes. */
static Suite diagnostics_suite(const Report *report) {
    bool linting = report->result->job == JOB_LINT;
    Suite suite = {linting ? "lint" : "errors", findings_of_diagnostics(report)};
    FindingList reported = suite.cases;
    LIST_EACH (contract, report->result->contracts) {
        const char *file = (*contract)->file;
        if (linting && !has_finding_in(reported, file))
            LIST_PUSH(report->arena, &suite.cases, (Finding){.subject = "lint", .id = file, .place = {.file = file}});
    }
    return suite;
}

static SuiteList suites_of(const Report *report) {
    SuiteList suites = {0};
    LIST_EACH (contract, report->result->contracts) {
        Suite suite = {.name = (*contract)->file};
        LIST_EACH (check, (*contract)->checks)
            LIST_PUSH(report->arena, &suite.cases, finding_of_check(report, *contract, check));
        if (suite.cases.count)
            LIST_PUSH(report->arena, &suites, suite);
    }
    Suite diagnostics = diagnostics_suite(report);
    if (diagnostics.cases.count)
        LIST_PUSH(report->arena, &suites, diagnostics);
    return suites;
}

void report_write_junit(Report *report) {
    SuiteList suites = suites_of(report);
    double seconds = report->result->seconds;
    Tally total = {0};
    LIST_EACH (suite, suites)
        tally_suite(&total, suite);
    buffer_add(&report->text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    open_group(report, "<testsuites", "troth", total, seconds);
    LIST_EACH (suite, suites) {
        Tally tally = {0};
        tally_suite(&tally, suite);
        /* Checks share their scans, so only the whole run has a time, and the suites divide it evenly. */
        open_group(report, "  <testsuite", suite->name, tally, seconds / (double)suites.count);
        LIST_EACH (finding, suite->cases)
            put_case(report, finding);
        buffer_add(&report->text, "  </testsuite>\n");
    }
    buffer_add(&report->text, "</testsuites>\n");
}
