#include "check/names.h"

#include "base/suggest.h"

static bool names_a_dataset(Arena *arena, ContractList contracts, const char *flag, const char *name, Error *error) {
    StringList names = {0};
    LIST_EACH (contract, contracts) {
        LIST_EACH (dataset, (*contract)->datasets) {
            if (dataset_is_named(*dataset, name))
                return true;
            LIST_PUSH(arena, &names, (*dataset)->name);
        }
    }
    const char *close = suggest(name, names.items, names.count);
    const char *hint =
        close ? text_format(arena, "did you mean \"%s\"?", close)
              : text_format(arena, "there are: %s", text_shorten(arena, text_join(arena, names, ", "), 200));
    return FAIL(error, TROTH_BAD_USAGE, "%s names \"%s\", which is no dataset; %s", flag, name, hint);
}

bool dataset_names_are_known(const Locator *locator, Error *error) {
    LIST_EACH (name, locator->options->datasets)
        if (!names_a_dataset(locator->arena, locator->contracts, "--dataset", *name, error))
            return false;
    return true;
}

bool data_names_were_used(const Locator *locator, Error *error) {
    LIST_EACH (named, locator->named)
        if (!text_listed(locator->used_names, text_lower(locator->arena, named->name)) &&
            !names_a_dataset(locator->arena, locator->contracts, "--data", named->name, error))
            return false;
    return true;
}
