/* ODCS foreign keys. An end is "object.property" by name or "schema/ID/properties/ID" by id, in this file or another.
 */
#include "format/odcs.h"

#include "format/documents.h"
#include "format/keys.h"

#include <string.h>

static const KeySet relationship_keys = {"a relationship", "from to", "type id description customProperties", NULL};

typedef struct End {
    const char *file, *dataset, *path;
    const char *problem; /* Why it cannot be followed. */
    Span span;
} End;
typedef LIST(End) EndList;

static const YamlNode *find_by_id(const YamlNode *list, const char *id) {
    static const char *const keys[] = {"id", "name"};
    for (size_t index = 0; list && index < COUNT_OF(keys); index++)
        LIST_EACH (item, list->items)
            if (text_equal(yaml_get_text(*item, keys[index]), id))
                return *item;
    return NULL;
}

static const char *next_step(Arena *arena, const char **at) {
    *at += **at == '/';
    size_t length = strcspn(*at, "/");
    *at += length;
    return text_slice(arena, *at - length, length);
}

static bool is_by_id(const char *text) {
    return text_starts_with(text + (*text == '/'), "schema/");
}

static bool follow_ids(End *end, Arena *arena, const YamlNode *node, const char *pointer) {
    StringList names = {0};
    while (*pointer) {
        const YamlNode *list = yaml_get(node, next_step(arena, &pointer));
        node = find_by_id(list, next_step(arena, &pointer));
        if (!yaml_get_text(node, "name"))
            return false;
        LIST_PUSH(arena, &names, yaml_get_text(node, "name"));
    }
    if (names.count < 2)
        return false;
    end->dataset = names.items[0];
    end->path = text_join(arena, (StringList){names.items + 1, names.count - 1, 0}, ".");
    return true;
}

const char *odcs_element_by_name(Reader *reader, const char *element) {
    End end;
    if (!element || !is_by_id(element) || !follow_ids(&end, reader->arena, reader->contract->node, element))
        return element;
    return text_format(reader->arena, "%s.%s", end.dataset, end.path);
}

/* An object's name may itself hold dots. A bare name is a property of the object at hand. */
static void split_names(End *end, Reader *reader, const char *text) {
    const YamlNode *objects = yaml_get(reader->contract->node, "schema");
    const char *split = strchr(text, '.');
    for (const char *dot = split; dot && !end->file; dot = strchr(dot + 1, '.')) {
        const char *name = yaml_get_text(find_by_id(objects, text_slice(reader->arena, text, dot - text)), "name");
        if (name) {
            end->dataset = name;
            end->path = dot + 1;
            return;
        }
    }
    end->dataset = split ? text_slice(reader->arena, text, split - text) : reader->dataset->name;
    end->path = split ? split + 1 : text;
}

static End read_end(Reader *reader, const char *text, Span span) {
    End end = {.span = span};
    const char *hash = strchr(text, '#'), *pointer = hash ? hash + 1 : text;
    if (hash && hash > text)
        end.file = text_slice(reader->arena, text, hash - text);
    if (!is_by_id(pointer) && !(end.file && strstr(end.file, "://"))) {
        split_names(&end, reader, pointer + (*pointer == '/'));
        return end;
    }
    const YamlNode *root = document_open(reader, reader->contract->file, end.file ? end.file : "", &end.problem);
    if (root && !follow_ids(&end, reader->arena, root, pointer))
        end.problem = text_format(reader->arena, "\"%s\" leads to no property", text);
    return end;
}

static EndList read_ends(Reader *reader, const YamlEntry *entry) {
    EndList ends = {0};
    YamlEntries items = read_one_or_more(reader, entry);
    LIST_EACH (item, items) {
        const char *text = read_text(reader, item);
        if (text)
            LIST_PUSH(reader->arena, &ends, read_end(reader, text, item->value->span));
    }
    return ends;
}

/* The first end that cannot be followed, or that lies in another object than the rest. */
static const End *first_problem(EndList ends) {
    LIST_EACH (end, ends) {
        if (!end->problem && !text_equal(end->dataset, ends.items[0].dataset))
            end->problem = "the parts of the key are in different objects";
        if (end->problem)
            return end;
    }
    return NULL;
}

static void skip_for(Reader *reader, Column *column, const YamlNode *node, const End *end) {
    rule_skip_and_warn(reader, rule_add(reader, RULE_UNSUPPORTED, column, map_span(node), node), "reference",
                       end->problem, "dangling-reference", end->span, NULL);
}

static void add_foreign_key(Reader *reader, ColumnList from, EndList to, const YamlNode *node) {
    Column *column = from.count == 1 ? from.items[0] : NULL;
    const End *broken = first_problem(to);
    if (broken) {
        skip_for(reader, column, node, broken);
        return;
    }
    Constraint constraint = {.kind = CONSTRAINT_REFERENCE, .span = yaml_entry(node, "to")->key->span};
    constraint.reference = (Reference){.contract_file = to.items[0].file, .dataset = to.items[0].dataset};
    LIST_EACH (end, to)
        LIST_PUSH(reader->arena, &constraint.reference.columns, end->path);
    Rule *rule = rule_add_constraint(reader, column, constraint, node);
    rule->targets = from;
    rule->qualifier = yaml_get_text(node, "id");
}

static void read_on_property(Reader *reader, Column *column, EndList to, const YamlNode *node) {
    if (given(node, "from"))
        WARN(reader, "no-effect", yaml_entry(node, "from")->key->span,
             "remove it, or move the relationship to the object",
             "a property's relationship always starts from that property");
    ColumnList from = {0};
    LIST_PUSH(reader->arena, &from, column);
    LIST_EACH (end, to)
        add_foreign_key(reader, from, (EndList){end, 1, 1}, node);
}

static void read_on_object(Reader *reader, EndList to, const YamlNode *node) {
    EndList from = read_ends(reader, needed(reader, node, "from", map_span(node), "an object's relationship"));
    if (!from.count)
        return;
    if (from.count != to.count) {
        REJECT(reader, "wrong-value", yaml_get(node, "to")->span, NULL, "\"from\" has %s, but \"to\" has %zu",
               text_counted(reader->arena, from.count, "part"), to.count);
        return;
    }
    Dataset *holder = reader->dataset;
    Dataset *start = first_problem(from) ? NULL : contract_find_dataset(reader->contract, from.items[0].dataset);
    if (!first_problem(from) && (!start || from.items[0].file))
        from.items[0].problem =
            text_format(reader->arena, "\"%s\" is not an object of this contract", from.items[0].dataset);
    if (first_problem(from)) {
        skip_for(reader, NULL, node, first_problem(from));
        return;
    }
    reader->dataset = start;
    ColumnList columns = {0};
    LIST_EACH (end, from)
        LIST_PUSH(reader->arena, &columns, column_named(reader, end->path, end->span, true));
    add_foreign_key(reader, columns, to, node);
    reader->dataset = holder;
}

void odcs_read_relationships(Odcs *odcs, Column *column, const YamlEntry *list) {
    Reader *reader = odcs->reader;
    YamlList relationships = read_maps(reader, list);
    if (relationships.count)
        odcs_note_feature(odcs, 1, list->key->span, "\"relationships\"");
    LIST_EACH (each, relationships) {
        const YamlNode *node = *each;
        keys_check(reader, node, &relationship_keys);
        read_choice(reader, yaml_entry(node, "type"), "foreignKey", SEVERITY_WARNING);
        EndList to = read_ends(reader, needed(reader, node, "to", map_span(node), "a relationship"));
        if (to.count && column)
            read_on_property(reader, column, to, node);
        else if (to.count)
            read_on_object(reader, to, node);
    }
}
