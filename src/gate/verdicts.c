#include "gate/verdicts.h"

#include <string.h>

static const char separator[] = {';', ' '};

RowSet *verdicts_add_reason(Verdicts *verdicts, Arena *arena, const char *text) {
    /* A spreadsheet would take such a start for a formula, and the contract's names are the author's text. */
    if (strchr("=+-@", *text))
        text = text_format(arena, "'%s", text);
    text = text_replace(arena, text_replace(arena, text, "\n", " "), "\r", " ");
    Reason reason = {{text, strlen(text)}, row_set_new(arena)};
    LIST_PUSH(arena, &verdicts->reasons, reason);
    verdicts->longest += reason.text.length + sizeof separator;
    return reason.rows;
}

size_t verdicts_write_reasons(char *out, const void *verdicts, uint64_t position) {
    char *end = out;
    LIST_EACH (reason, ((const Verdicts *)verdicts)->reasons) {
        if (!row_set_has(reason->rows, position))
            continue;
        if (end > out)
            end = mempcpy(end, separator, sizeof separator);
        end = mempcpy(end, reason->text.text, reason->text.length);
    }
    return (size_t)(end - out);
}
