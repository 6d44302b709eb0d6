/* Troth: enforce data contracts.
 *
 * Outputs come first and an optional error last. On TROTH_OK the caller owns *out; otherwise *out is NULL. A broken
 * contract is a result, not an error status. The library keeps no global state, never prints and never exits.
 * Contracts and results are immutable, so threads may share them. All text is UTF-8. */
#ifndef TROTH_H
#define TROTH_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TROTH_API __attribute__((visibility("default")))
#define TROTH_NODISCARD __attribute__((warn_unused_result))

typedef enum troth_status {
    TROTH_OK = 0,
    TROTH_BAD_USAGE = 1,    /* An option or argument is wrong. */
    TROTH_BAD_CONTRACT = 2, /* The contract cannot be read or is invalid. */
    TROTH_BAD_DATA = 3,     /* The data cannot be read at all. */
    TROTH_BAD_QUERY = 4,    /* The engine refused or failed a query. */
    TROTH_SYSTEM = 5,       /* The operating system refused something, as on a full disk. */
    TROTH_NO_MEMORY = 6,
    TROTH_CANCELLED = 7
} troth_status;

typedef struct troth_error {
    troth_status status;
    char message[1024];
} troth_error;

typedef enum troth_outcome { TROTH_PASSED = 0, TROTH_WARNED = 1, TROTH_FAILED = 2, TROTH_ERROR = 3 } troth_outcome;

typedef struct troth_options troth_options;
typedef struct troth_contract troth_contract;
typedef struct troth_result troth_result;

TROTH_API const char *troth_version(void);

/* Options. Names and values are those of the program's flags, without the dashes: ("samples", "10"). A switch takes
 * "true" or "false". Setting a repeatable option, such as "data" or "set", adds to it. */

TROTH_API troth_options *troth_options_new(void); /* NULL when out of memory. */
TROTH_API TROTH_NODISCARD troth_status troth_options_set(troth_options *options, const char *name, const char *value,
                                                         troth_error *error);
/* Called on the caller's thread several times a second during long work. `fraction` is from 0 to 1, or negative when
 * unknown. Returning false stops the work, which then ends with TROTH_CANCELLED. */
typedef bool (*troth_progress)(void *context, const char *activity, double fraction);
TROTH_API void troth_options_on_progress(troth_options *options, troth_progress callback, void *context);
TROTH_API void troth_options_free(troth_options *options); /* Every *_free accepts NULL. */

/* Contracts. `options` may be NULL here and below. */

TROTH_API TROTH_NODISCARD troth_status troth_contract_load(troth_contract **out, const char *path,
                                                           const troth_options *options, troth_error *error);
/* Reads from memory, with no access to files or the environment. `name` stands for the file in messages. */
TROTH_API TROTH_NODISCARD troth_status troth_contract_parse(troth_contract **out, const char *text, size_t length,
                                                            const char *name, const troth_options *options,
                                                            troth_error *error);
TROTH_API void troth_contract_free(troth_contract *contract);

/* Jobs. Each path is a contract or a folder of them. An invalid contract or unreadable data gives TROTH_OK and a
 * result that says so, since the other contracts and datasets are still checked. */

TROTH_API TROTH_NODISCARD troth_status troth_verify(troth_result **out, const troth_contract *contract,
                                                    const troth_options *options, troth_error *error);
TROTH_API TROTH_NODISCARD troth_status troth_verify_paths(troth_result **out, const char *const *paths, size_t count,
                                                          const troth_options *options, troth_error *error);
TROTH_API TROTH_NODISCARD troth_status troth_lint(troth_result **out, const char *const *paths, size_t count,
                                                  const troth_options *options, troth_error *error);

/* Drafts. The option "data" names what to profile. */

/* A first contract for one dataset, as ODCS with comments. `path` is where the caller will save it, since a contract's
 * paths are relative to it; NULL stands for the working folder. Release *out with troth_text_free. */
TROTH_API TROTH_NODISCARD troth_status troth_draft(char **out, const char *path, const troth_options *options,
                                                   troth_error *error);

typedef enum troth_draft_fate {
    TROTH_DRAFT_WRITTEN = 0,
    TROTH_DRAFT_KEPT = 1,
    TROTH_DRAFT_FAILED = 2
} troth_draft_fate;
/* `detail` is the contract's path, or why the dataset failed. */
typedef void (*troth_drafted)(void *context, const char *dataset, troth_draft_fate fate, const char *detail);
/* Saves a warn-only contract in the folder "out" for each dataset of a folder or database, and keeps any that is there.
 * A dataset that fails is told to `callback`, like the others, and does not change the status. */
TROTH_API TROTH_NODISCARD troth_status troth_draft_all(const troth_options *options, troth_drafted callback,
                                                       void *context, troth_error *error);

/* Splits one dataset's rows between the files that the options "accept" and "reject" name. */
TROTH_API TROTH_NODISCARD troth_status troth_gate(troth_result **out, const troth_contract *contract,
                                                  const troth_options *options, troth_error *error);
TROTH_API TROTH_NODISCARD troth_status troth_gate_paths(troth_result **out, const char *const *paths, size_t count,
                                                        const troth_options *options, troth_error *error);

/* Results. A result does not depend on the contract or options that made it. */

TROTH_API troth_outcome troth_result_outcome(const troth_result *result);
/* What the program would exit with: 0 it holds, 1 it is broken, 2 it could not be checked. For a gate,
 * 0 is that the batch went through, and 1 that it was blocked. */
TROTH_API int troth_result_exit_status(const troth_result *result);

enum { TROTH_RENDER_COLOR = 1, TROTH_RENDER_VERBOSE = 2 };
/* `format` is terminal, json, junit, markdown, sarif or html. Release *out with troth_text_free. */
TROTH_API TROTH_NODISCARD troth_status troth_result_render(char **out, const troth_result *result, const char *format,
                                                           unsigned flags, troth_error *error);
TROTH_API void troth_result_free(troth_result *result);
TROTH_API void troth_text_free(char *text);

#ifdef __cplusplus
}
#endif

#endif
