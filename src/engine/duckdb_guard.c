/* Keeping a contract's SQL to reading the data under test. */
#include "engine/embedded.h"

#include <json.h>
#include <string.h>

/* DuckDB allows expressions 1,000 deep, and each level is two in its syntax tree. */
enum { TREE_DEPTH_LIMIT = 4096 };

static const char *const allowed_table_functions[] = {"range", "generate_series", "unnest", "json_each", "json_tree"};
static const char *const refused_functions[] = {"write_log",           "sleep_ms", "nextval", "setseed",
                                                "json_serialize_plan", "getenv"};

static bool among(const char *name, const char *const *names, size_t count) {
    for (size_t index = 0; index < count; index++)
        if (text_equal_any_case(name, names[index]))
            return true;
    return false;
}

static json_object *member(json_object *node, const char *key) {
    return json_object_is_type(node, json_type_object) ? json_object_object_get(node, key) : NULL;
}

static const char *text_member(json_object *node, const char *key) {
    json_object *value = member(node, key);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

static size_t length_of(json_object *node) {
    return json_object_is_type(node, json_type_array) ? json_object_array_length(node) : 0;
}

static bool node_is_allowed(json_object *node, Error *error) {
    const char *type = text_member(node, "type"), *function = text_member(node, "function_name");
    if (text_equal(type, "TABLE_FUNCTION")) {
        const char *name = text_member(member(node, "function"), "function_name");
        if (!among(name, allowed_table_functions, COUNT_OF(allowed_table_functions)))
            return FAIL(error, TROTH_BAD_QUERY, "it calls %s(), but may read only the data under test",
                        name ? name : "a table function");
    }
    const char *table = text_equal(type, "BASE_TABLE") ? text_member(node, "table_name") : NULL;
    if (table && (strchr(table, '/') || strchr(table, '*')))
        return FAIL(error, TROTH_BAD_QUERY, "it reads the file %s, but may read only the data under test", table);
    if (function && (strncasecmp(function, "troth_", strlen("troth_")) == 0 ||
                     among(function, refused_functions, COUNT_OF(refused_functions))))
        return FAIL(error, TROTH_BAD_QUERY, "it calls %s(), which a contract may not", function);
    return true;
}

static bool tree_is_allowed(json_object *node, Error *error) {
    for (size_t index = 0; index < length_of(node); index++)
        if (!tree_is_allowed(json_object_array_get_idx(node, index), error))
            return false;
    if (!json_object_is_type(node, json_type_object))
        return true;
    json_object_iter entry;
    json_object_object_foreachC(node, entry) {
        if (!tree_is_allowed(entry.val, error))
            return false;
    }
    return node_is_allowed(node, error);
}

/* COLUMNS(*) would make several values of one, and shift those of the other rules in the scan. */
static bool has_star_outside_queries(json_object *node) {
    bool found = text_equal(text_member(node, "class"), "STAR");
    for (size_t index = 0; index < length_of(node); index++)
        found = found || has_star_outside_queries(json_object_array_get_idx(node, index));
    if (!json_object_is_type(node, json_type_object))
        return found;
    json_object_iter entry;
    json_object_object_foreachC(node, entry) {
        found = found || (!text_equal(entry.key, "subquery") && has_star_outside_queries(entry.val));
    }
    return found;
}

static bool is_lone_expression(json_object *select) {
    static const char *const clauses[] = {"where_clause", "having", "qualify", "sample"};
    for (size_t index = 0; index < COUNT_OF(clauses); index++)
        if (member(select, clauses[index]))
            return false;
    return length_of(member(select, "select_list")) == 1 && !length_of(member(select, "modifiers")) &&
           !length_of(member(select, "group_sets")) &&
           text_equal(text_member(member(select, "from_table"), "type"), "EMPTY");
}

static bool statements_are_allowed(json_object *tree, UserSql kind, Error *error) {
    if (!tree)
        return FAIL(error, TROTH_BAD_QUERY, "it is nested too deeply");
    if (text_equal(text_member(tree, "error_type"), "not implemented"))
        return FAIL(error, TROTH_BAD_QUERY, "it must be one SELECT statement, and may not change anything");
    if (text_member(tree, "error_message"))
        return FAIL(error, TROTH_BAD_QUERY, "%s", text_member(tree, "error_message"));
    json_object *statements = member(tree, "statements");
    if (length_of(statements) != 1)
        return FAIL(error, TROTH_BAD_QUERY, "it must be one SELECT statement, but holds %zu", length_of(statements));
    if (kind == USER_EXPRESSION && !is_lone_expression(member(json_object_array_get_idx(statements, 0), "node")))
        return FAIL(error, TROTH_BAD_QUERY, "it must be one expression");
    if (kind == USER_EXPRESSION && has_star_outside_queries(statements))
        return FAIL(error, TROTH_BAD_QUERY, "it must name its columns, since * and COLUMNS() stand for several");
    return tree_is_allowed(statements, error);
}

bool embedded_vet(Engine *engine, const char *text, UserSql kind, Error *error) {
    const Sql *sql = &engine->sql;
    /* An expression is parsed without parentheses, so that it cannot close those it will stand in. */
    const char *statement = kind == USER_EXPRESSION ? text_format(sql->arena, "SELECT %s", text) : text;
    const char *query = text_format(sql->arena, "SELECT json_serialize_sql(%s)", sql_string(sql, statement));
    Rows rows;
    if (!embedded_ask(&rows, embedded_of(engine), query, error))
        return false;
    json_tokener *parser = json_tokener_new_ex(TREE_DEPTH_LIMIT);
    if (!parser)
        arena_exhausted(sql->arena);
    json_object *tree = json_tokener_parse_ex(parser, rows_value(&rows, 0, 0), -1);
    bool allowed = statements_are_allowed(tree, kind, error);
    json_object_put(tree);
    json_tokener_free(parser);
    return allowed;
}

bool embedded_seal(Engine *engine, Error *error) {
    Embedded *embedded = embedded_of(engine);
    const Sql *sql = &engine->sql;
    Buffer settings = {.arena = sql->arena};
    if (embedded->search_path.count) {
        const char *others = text_join(sql->arena, embedded->search_path, ",");
        buffer_format(&settings, "SET search_path = %s; ",
                      sql_string(sql, text_format(sql->arena, "memory.main,%s", others)));
    }
    if (embedded->allowed_paths.count)
        buffer_format(&settings, "SET allowed_paths = [%s]; ", sql_strings(sql, embedded->allowed_paths));
    if (embedded->options.writable.count)
        buffer_add(&settings, "SET allowed_configs = ['memory_limit']; ");
    /* DuckDB estimates progress only for its own bar, which is kept from printing. */
    buffer_add(&settings, "SET enable_progress_bar_print = false; SET enable_progress_bar = true; "
                          "SET progress_bar_time = 0; "
                          "SET enable_external_access = false; SET lock_configuration = true");
    return embedded_execute(embedded, buffer_text(&settings), error);
}
