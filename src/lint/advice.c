/* What is allowed but unwise, in one contract or across many. */
#include "lint/lint.h"

#include "base/suggest.h"
#include "base/yaml.h"

/* A dataset, and the contract that describes it. */
typedef struct Claim {
    const Contract *contract;
    const Dataset *dataset;
} Claim;
typedef LIST(Claim) ClaimList;

typedef struct Survey {
    Arena *arena;
    Diagnostics *diagnostics;
    NameIndex by_name; /* From each name and physical name, in lower case, to its claims in the order given. */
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
    Arena *arena = survey->arena;
    ClaimList *claims = name_index_add(arena, &survey->by_name, text_lower(arena, name), NEW(arena, ClaimList));
    LIST_PUSH(arena, claims, claim);
}

static ClaimList claims_on(const Survey *survey, const char *name) {
    const ClaimList *claims = name_index_find(&survey->by_name, text_lower(survey->arena, name));
    return claims ? *claims : (ClaimList){0};
}

/* Tables of one name in different schemas are different tables; one with no schema may be any of them. */
static bool same_table(const Dataset *left, const Dataset *right) {
    if (left->unnamed || right->unnamed || !text_equal_any_case(left->physical_name, right->physical_name))
        return false;
    for (size_t back = 1; back <= left->qualifiers.count && back <= right->qualifiers.count; back++)
        if (!text_equal_any_case(left->qualifiers.items[left->qualifiers.count - back],
                                 right->qualifiers.items[right->qualifiers.count - back]))
            return false;
    return true;
}

static const Column *shared_column(const Dataset *left, const Dataset *right) {
    LIST_EACH (column, left->columns) {
        const Column *twin = (*column)->implied ? NULL : dataset_find_column(right, (*column)->physical_name);
        if (twin && !twin->implied)
            return *column;
    }
    return NULL;
}

/* One message, against the first earlier claim by another owner. */
static void check_rivals(Survey *survey, const Contract *contract, const Dataset *dataset) {
    ClaimList claims = claims_on(survey, dataset->physical_name);
    LIST_EACH (rival, claims) {
        if (rival->dataset == dataset || !contract->owner)
            return;
        const char *owner = rival->contract->owner;
        if (!owner || text_equal_any_case(owner, contract->owner) || !same_table(dataset, rival->dataset))
            continue;
        const Column *column = shared_column(dataset, rival->dataset);
        diagnose(survey->diagnostics, SEVERITY_WARNING, "rival-owners", dataset->span,
                 "dataset \"%s\"%s is claimed here for %s, and in %s for %s", dataset->physical_name,
                 column ? text_format(survey->arena, ", with its column \"%s\",", column->name) : "", contract->owner,
                 rival->contract->file->path, owner)
            ->help = "agree on one owner";
        return;
    }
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

static void check_far_column(Survey *survey, ClaimList claims, const char *path, Span span) {
    LIST_EACH (claim, claims)
        if (declares(claim->dataset, path))
            return;
    const Dataset *dataset = claims.items[0].dataset;
    StringList names = declared_column_names(survey->arena, dataset->columns);
    warn_dangling(survey, span,
                  text_format(survey->arena, "dataset \"%s\" declares no column \"%s\"", dataset->name, path), path,
                  names, NULL);
}

static void check_reference(Survey *survey, const Contract *contract, const Constraint *constraint) {
    const Reference *reference = &constraint->reference;
    Claim own = {contract, reference->contract_file ? NULL : contract_find_dataset(contract, reference->dataset)};
    ClaimList claims = own.dataset ? (ClaimList){&own, 1, 1} : claims_on(survey, reference->dataset);
    if (claims.count) {
        LIST_EACH (path, reference->columns)
            check_far_column(survey, claims, *path, constraint->span);
    } else if (!reference->contract_file) {
        StringList names = contract_dataset_names(survey->arena, contract);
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
            index_name(&survey, (*dataset)->name, (Claim){*contract, *dataset});
            if (!text_equal_any_case((*dataset)->name, (*dataset)->physical_name))
                index_name(&survey, (*dataset)->physical_name, (Claim){*contract, *dataset});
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
