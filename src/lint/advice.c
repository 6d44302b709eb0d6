/* What is allowed but unwise, in one contract or across many. */
#include "lint/lint.h"

#include "base/suggest.h"
#include "base/yaml.h"

/* A dataset, and the contract that describes it. */
typedef struct Claim {
    const Contract *contract;
    const Dataset *dataset;
    struct Claim *next; /* With the same name. */
} Claim;

typedef struct Survey {
    Arena *arena;
    Diagnostics *diagnostics;
    NameIndex by_name;   /* From each name and physical name, in lower case, to a chain of claims. */
    NameIndex by_table;  /* From where a dataset lives to the first claim on it that has an owner. */
    NameIndex by_column; /* The same for each of its columns. */
} Survey;

static void advise_on_contract(const Contract *contract, Diagnostics *diagnostics) {
    Span start = contract->node->entries.items[0].key->span;
    if (!contract->owner)
        diagnose(diagnostics, SEVERITY_WARNING, "no-owner", start,
                 "the contract has no owner, so a failure names nobody")
            ->help = contract->owner_help;
    if (text_equal(contract->compatibility, "NONE"))
        diagnose(diagnostics, SEVERITY_WARNING, "no-compatibility", contract->compatibility_span,
                 "compatibility NONE lets any change through")
            ->help = "promise BACKWARD, FORWARD or FULL";
    if (!contract->datasets.count)
        diagnose(diagnostics, SEVERITY_WARNING, "no-datasets", start,
                 "the contract describes no dataset, so there is nothing to verify");
}

static void index_name(Survey *survey, const char *name, Claim claim) {
    Claim *added = NEW(survey->arena, Claim);
    *added = claim;
    Claim *first = name_index_add(survey->arena, &survey->by_name, text_lower(survey->arena, name), added);
    if (first != added) {
        added->next = first->next;
        first->next = added;
    }
}

/* Tables of one name in different schemas are different tables. */
static const char *table_key(Arena *arena, const Dataset *dataset) {
    return text_lower(arena,
                      text_format(arena, "%s/%s", text_join(arena, dataset->qualifiers, "/"), dataset->physical_name));
}

static const Claim *rival_claim(Survey *survey, NameIndex *claims, const char *key, Claim *claim) {
    const Claim *first = name_index_add(survey->arena, claims, key, claim);
    return text_equal_any_case(first->contract->owner, claim->contract->owner) ? NULL : first;
}

static void report_rival(Survey *survey, const Claim *claim, const Claim *rival, Span span, const char *what) {
    diagnose(survey->diagnostics, SEVERITY_WARNING, "rival-owners", span, "%s is claimed here for %s, and for %s by %s",
             what, claim->contract->owner, rival->contract->owner, rival->contract->file->path)
        ->help = "agree on one owner";
}

/* One message for a dataset, which names the first column that both claim, if there is one. */
static void check_rivals(Survey *survey, const Contract *contract, const Dataset *dataset) {
    Arena *arena = survey->arena;
    if (!contract->owner || dataset->unnamed)
        return;
    Claim *claim = NEW(arena, Claim);
    *claim = (Claim){contract, dataset, NULL};
    const char *table = table_key(arena, dataset), *what = text_format(arena, "dataset \"%s\"", dataset->physical_name);
    const Claim *rival = rival_claim(survey, &survey->by_table, table, claim), *column_rival = NULL;
    LIST_EACH (column, dataset->columns) {
        const char *key = text_format(arena, "%s/%s", table, text_lower(arena, (*column)->physical_name));
        const Claim *found = (*column)->implied ? NULL : rival_claim(survey, &survey->by_column, key, claim);
        if (found && !column_rival) {
            column_rival = found;
            what = text_format(arena, "%s, with its column \"%s\",", what, (*column)->physical_name);
        }
    }
    if (column_rival || rival)
        report_rival(survey, claim, column_rival ? column_rival : rival, dataset->span, what);
}

static void warn_dangling(Survey *survey, Span span, const char *message, const char *typed, StringList known,
                          const char *otherwise) {
    const char *nearest = suggest(typed, known.items, known.count);
    const char *help = nearest ? text_format(survey->diagnostics->arena, "did you mean \"%s\"?", nearest) : otherwise;
    diagnose(survey->diagnostics, SEVERITY_WARNING, "dangling-reference", span, "%s", message)->help = help;
}

static bool declares(const Dataset *dataset, const char *path) {
    const Column *column = dataset_find_column(dataset, path);
    return (column && !column->implied) || !dataset->columns.count;
}

static void check_far_column(Survey *survey, const Claim *claims, const char *path, Span span) {
    for (const Claim *claim = claims; claim; claim = claim->next)
        if (declares(claim->dataset, path))
            return;
    StringList names = {0};
    LIST_EACH (column, claims->dataset->columns)
        if (!(*column)->implied)
            LIST_PUSH(survey->arena, &names, (*column)->name);
    warn_dangling(survey, span,
                  text_format(survey->arena, "dataset \"%s\" declares no column \"%s\"", claims->dataset->name, path),
                  path, names, NULL);
}

static void check_reference(Survey *survey, const Contract *contract, const Constraint *constraint) {
    const Reference *reference = &constraint->reference;
    Claim own = {contract, reference->contract_file ? NULL : contract_find_dataset(contract, reference->dataset), NULL};
    const Claim *claims =
        own.dataset ? &own : name_index_find(&survey->by_name, text_lower(survey->arena, reference->dataset));
    if (claims) {
        LIST_EACH (path, reference->columns)
            check_far_column(survey, claims, *path, constraint->span);
    } else if (!reference->contract_file) {
        StringList names = {0};
        LIST_EACH (dataset, contract->datasets)
            LIST_PUSH(survey->arena, &names, (*dataset)->name);
        warn_dangling(survey, constraint->span,
                      text_format(survey->arena, "no contract given describes dataset \"%s\"", reference->dataset),
                      reference->dataset, names, "lint and verify it together with that dataset's contract");
    }
}

static void check_references(Survey *survey, const Contract *contract) {
    LIST_EACH (dataset, contract->datasets)
        LIST_EACH (rule, (*dataset)->rules)
            LIST_EACH (constraint, (*rule)->constraints)
                if (constraint->kind == CONSTRAINT_REFERENCE)
                    check_reference(survey, contract, constraint);
}

void lint_advice(ContractList contracts, Diagnostics *diagnostics) {
    Survey survey = {.arena = arena_child(diagnostics->arena), .diagnostics = diagnostics};
    LIST_EACH (contract, contracts) {
        LIST_EACH (dataset, (*contract)->datasets) {
            index_name(&survey, (*dataset)->name, (Claim){*contract, *dataset, NULL});
            if (!text_equal_any_case((*dataset)->name, (*dataset)->physical_name))
                index_name(&survey, (*dataset)->physical_name, (Claim){*contract, *dataset, NULL});
        }
    }
    LIST_EACH (contract, contracts) {
        size_t first = diagnostics->list.count;
        advise_on_contract(*contract, diagnostics);
        check_references(&survey, *contract);
        LIST_EACH (dataset, (*contract)->datasets)
            check_rivals(&survey, *contract, *dataset);
        contract_conceal_environment(*contract, diagnostics, first);
    }
    arena_free(survey.arena);
}
