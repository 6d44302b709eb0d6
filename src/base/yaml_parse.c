/* From libyaml's events to the tree. */
#include "base/yaml.h"
#include "base/yaml_surrogates.h"

#include <string.h>
#include <yaml.h>

/* How much aliases may stand for in all, counted in nodes; text counts one for each TEXT_PER_NODE bytes. */
enum { ALIAS_BUDGET = 500 * 1000, TEXT_PER_NODE = 32 };

/* libyaml counts characters, and takes U+2028 for a line end. This follows it through the text, in bytes and in the
 * lines that an editor shows. */
typedef struct Cursor {
    size_t character, byte;
    uint32_t line, column;
} Cursor;

/* A node with the size that it would have if its aliases were written out. */
typedef struct Parsed {
    const YamlNode *node;
    size_t weight, height;
} Parsed;

typedef struct Parser {
    Arena *arena;
    const SourceFile *file;
    Diagnostics *diagnostics;
    const char *masked; /* What libyaml reads; as long as the file's text. */
    size_t mark_length; /* Of the byte order mark, which libyaml is not shown. */
    yaml_parser_t library;
    yaml_event_t event;
    Cursor cursor;
    NameIndex anchors; /* To Parsed. */
    size_t aliased;
} Parser;

static void step(const SourceFile *file, Cursor *cursor) {
    char passed = file->text[cursor->byte++];
    while (cursor->byte < file->length && ((unsigned char)file->text[cursor->byte] & 0xC0) == 0x80)
        cursor->byte++;
    bool before_feed = cursor->byte < file->length && file->text[cursor->byte] == '\n';
    bool ends_line = passed == '\n' || (passed == '\r' && !before_feed);
    cursor->character++;
    cursor->line += ends_line;
    cursor->column = ends_line ? 1 : cursor->column + 1;
}

static Cursor advance(const SourceFile *file, Cursor cursor, size_t character) {
    while (cursor.character < character && cursor.byte < file->length)
        step(file, &cursor);
    return cursor;
}

static Cursor beginning(const Parser *parser) {
    return (Cursor){.byte = parser->mark_length, .line = 1, .column = 1};
}

static Span span_at(const Parser *parser, Cursor start, size_t end) {
    return (Span){parser->file, start.line, start.column, start.byte, end};
}

/* Leaves the cursor at the event's end. */
static Span event_span(Parser *parser) {
    Cursor start = advance(parser->file, parser->cursor, parser->event.start_mark.index);
    parser->cursor = advance(parser->file, start, parser->event.end_mark.index);
    return span_at(parser, start, parser->cursor.byte);
}

static bool refuse(Parser *parser, const char *code, Span span, const char *message, const char *help) {
    diagnose(parser->diagnostics, SEVERITY_ERROR, code, span, "%s", message)->help = help;
    return false;
}

static bool refuse_encoding(Parser *parser) {
    const SourceFile *file = parser->file;
    size_t offset = parser->mark_length + parser->library.problem_offset;
    Cursor cursor = beginning(parser);
    while (cursor.byte < offset && cursor.byte < file->length)
        step(file, &cursor);
    /* Without its text, so that no report quotes bytes that are not text. */
    SourceFile *unquotable = NEW(parser->arena, SourceFile);
    unquotable->path = file->path;
    Span span = {.file = unquotable, .line = cursor.line, .column = cursor.column};
    if (memchr(file->text, '\0', file->length))
        return refuse(parser, "encoding", span, "the file is not UTF-8: it holds zero bytes, as UTF-16 does",
                      "save it as UTF-8");
    if (!text_starts_with(parser->library.problem, "control"))
        return refuse(parser, "encoding", span, "the file is not UTF-8: it has a character in another encoding here",
                      "save it as UTF-8");
    return refuse(parser, "encoding", span,
                  text_format(parser->arena, "control character U+%04X is not allowed", parser->library.problem_value),
                  "remove it, or write it as an escape in double quotes");
}

/* On the line of `byte` or the one above, where the mistake often is. Text pasted from a web page has them. */
static bool near_no_break_space(const SourceFile *file, size_t byte) {
    size_t first = byte;
    for (int line_ends = 0; first && (line_ends += file->text[first - 1] == '\n') < 2;)
        first--;
    const char *end = memchr(file->text + byte, '\n', file->length - byte);
    return memmem(file->text + first, (end ? (size_t)(end - file->text) : file->length) - first, "\xC2\xA0", 2) != NULL;
}

static const char *syntax_help(const char *problem, const SourceFile *file, size_t byte) {
    static const char *const helps[][2] = {
        {"unknown escape", "write text with backslashes in single quotes"},
        {"mapping values are not allowed", "check the indent, and quote text that holds \": \""},
        {"cannot start any token", "quote text that starts with this character"},
        {"expected key", "check the indent and the quotes of this line and the one above"},
        {"expected '-'", "check the indent and the quotes of this line and the one above"},
        {"expected ':'", "a key needs a colon and a space after it"},
        {"expected ','", "close the bracket, and quote text that holds brackets, such as ${NAME}"},
        {"end of stream", "close the quote"},
    };
    const char *found = byte < file->length ? file->text + byte : "";
    if (near_no_break_space(file, byte))
        return "a no-break space (U+00A0) stands near here; replace it with a plain space";
    if (*found == '`')
        return "remove Markdown's ``` lines, and quote text that starts with `";
    if (*found == '\t' || strstr(problem, "tab character"))
        return "indent with spaces, not tabs";
    for (size_t index = 0; index < COUNT_OF(helps); index++)
        if (strstr(problem, helps[index][0]))
            return helps[index][1];
    return NULL;
}

static bool refuse_syntax(Parser *parser) {
    const yaml_parser_t *library = &parser->library;
    const SourceFile *file = parser->file;
    Cursor at = advance(file, beginning(parser), library->problem_mark.index);
    const char *help = syntax_help(library->problem, file, at.byte);
    const char *message = text_format(parser->arena, "invalid YAML: %s", library->problem);
    if (library->context) {
        Cursor opened = advance(file, beginning(parser), library->context_mark.index);
        if (opened.line != at.line)
            message =
                text_format(parser->arena, "%s %s that starts on line %u", message, library->context, opened.line);
        /* What was left open is the mistake, not the place where that came to light. */
        if (at.byte == file->length || strstr(library->problem, "expected ':'"))
            at = opened;
    }
    return refuse(parser, "syntax", span_at(parser, at, at.byte + 1), message, help);
}

static bool next_event(Parser *parser) {
    yaml_event_delete(&parser->event);
    if (yaml_parser_parse(&parser->library, &parser->event))
        return true;
    if (parser->library.error == YAML_MEMORY_ERROR)
        arena_exhausted(parser->arena);
    return parser->library.error == YAML_READER_ERROR ? refuse_encoding(parser) : refuse_syntax(parser);
}

static bool refuse_depth(Parser *parser, Span span) {
    return refuse(parser, "too-large", span,
                  text_format(parser->arena, "lists and maps are nested more than %d deep", YAML_DEPTH_LIMIT), NULL);
}

static bool parse_alias(Parsed *out, Parser *parser, size_t depth) {
    Span span = event_span(parser);
    const char *name = (const char *)parser->event.data.alias.anchor;
    const Parsed *anchored = name_index_find(&parser->anchors, name);
    if (!anchored)
        return refuse(parser, "unknown-alias", span,
                      text_format(parser->arena, "alias *%s has no anchor that ends before it", name),
                      "quote text that starts with *");
    *out = *anchored;
    parser->aliased += out->weight;
    if (parser->aliased > ALIAS_BUDGET)
        return refuse(parser, "too-large", span,
                      text_format(parser->arena, "aliases expand to more than %s values",
                                  text_grouped(parser->arena, ALIAS_BUDGET)),
                      "use fewer aliases inside aliases");
    return depth + out->height <= YAML_DEPTH_LIMIT || refuse_depth(parser, span);
}

static bool parse_scalar(Parsed *out, Parser *parser, YamlNode *node) {
    const yaml_event_t *event = &parser->event;
    size_t length = event->data.scalar.length, start = node->span.start, width = node->span.end - start;
    const char *text = text_slice(parser->arena, (const char *)event->data.scalar.value, length);
    if (strlen(text) != length)
        return refuse(parser, "encoding", node->span, "text cannot hold the character U+0000", NULL);
    if (parser->masked != parser->file->text && memcmp(parser->masked + start, parser->file->text + start, width) != 0)
        text = yaml_surrogates_restore(parser->arena, text_slice(parser->arena, parser->file->text + start, width),
                                       text, event->data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE);
    if (!text)
        return refuse(parser, "encoding", node->span, "an escape gives only half of a surrogate pair", NULL);
    const char *tag = (const char *)event->data.scalar.tag;
    node->text = text;
    node->quoted = tag ? text_equal(tag, YAML_STR_TAG) || text_equal(tag, "!")
                       : event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    node->kind = node->quoted ? NODE_TEXT : yaml_plain_kind(text);
    out->weight += length / TEXT_PER_NODE;
    return true;
}

static bool parse_node(Parsed *out, Parser *parser, size_t depth);

static bool parse_child(const YamlNode **out, Parsed *parent, Parser *parser, size_t depth) {
    Parsed child;
    if (!parse_node(&child, parser, depth + 1))
        return false;
    *out = child.node;
    parent->weight += child.weight;
    parent->height = child.height >= parent->height ? child.height + 1 : parent->height;
    return true;
}

static bool parse_list(Parsed *out, Parser *parser, YamlNode *list, size_t depth) {
    list->kind = NODE_LIST;
    while (next_event(parser)) {
        if (parser->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        const YamlNode *item;
        if (!parse_child(&item, out, parser, depth))
            return false;
        LIST_PUSH(parser->arena, &list->items, item);
    }
    return false;
}

static bool merge(Parser *parser, YamlNode *map, YamlEntry merged) {
    YamlList sources = merged.value->kind == NODE_LIST ? merged.value->items : (YamlList){&merged.value, 1, 1};
    LIST_EACH (source, sources) {
        if ((*source)->kind != NODE_MAP)
            return refuse(parser, "syntax", merged.key->span, "<< takes a map or a list of maps", NULL);
        LIST_EACH (entry, (*source)->entries)
            yaml_map_add(parser->arena, map, *entry);
    }
    return true;
}

static void add_entry(Parser *parser, YamlNode *map, YamlEntry entry) {
    if (yaml_map_add(parser->arena, map, entry))
        return;
    refuse(parser, "duplicate-key", entry.key->span,
           text_format(parser->arena, "key \"%s\" is given twice, first on line %u", entry.key->text,
                       yaml_entry(map, entry.key->text)->key->span.line),
           "keep one of them");
}

static bool parse_map(Parsed *out, Parser *parser, YamlNode *map, size_t depth) {
    map->kind = NODE_MAP;
    YamlEntries merges = {0};
    while (next_event(parser)) {
        if (parser->event.type == YAML_MAPPING_END_EVENT) {
            LIST_EACH (merged, merges)
                if (!merge(parser, map, *merged))
                    return false;
            return true;
        }
        YamlEntry entry;
        if (!parse_child(&entry.key, out, parser, depth) || !next_event(parser) ||
            !parse_child(&entry.value, out, parser, depth))
            return false;
        if (!entry.key->text)
            return refuse(parser, "syntax", entry.key->span, "a key cannot be a list or a map",
                          "quote text that starts with a bracket, such as {{ name }}");
        if (!entry.key->quoted && text_equal(entry.key->text, "<<"))
            LIST_PUSH(parser->arena, &merges, entry);
        else
            add_entry(parser, map, entry);
    }
    return false;
}

static bool parse_collection(Parsed *out, Parser *parser, YamlNode *node, size_t depth) {
    if (depth >= YAML_DEPTH_LIMIT)
        return refuse_depth(parser, node->span);
    bool is_list = parser->event.type == YAML_SEQUENCE_START_EVENT;
    if (!(is_list ? parse_list : parse_map)(out, parser, node, depth))
        return false;
    /* A bracket ends it, or else its last value: a block's own end lies past any comments that follow. */
    if (parser->event.end_mark.index > parser->event.start_mark.index)
        event_span(parser);
    node->span.end = parser->cursor.byte;
    return true;
}

static void remember_anchor(Parser *parser, const char *name, Parsed parsed) {
    Parsed *slot = name_index_add(parser->arena, &parser->anchors, name, NEW(parser->arena, Parsed));
    *slot = parsed;
}

static bool parse_node(Parsed *out, Parser *parser, size_t depth) {
    const yaml_event_t *event = &parser->event;
    if (event->type == YAML_ALIAS_EVENT)
        return parse_alias(out, parser, depth);
    /* The three kinds of node event all begin with these two fields. */
    const char *anchor = text_copy(parser->arena, (const char *)event->data.scalar.anchor);
    const char *tag = (const char *)event->data.scalar.tag;
    YamlNode *node = NEW(parser->arena, YamlNode);
    bool is_scalar = event->type == YAML_SCALAR_EVENT;
    /* The event that opens a list may reach past the start of its first item. */
    parser->cursor = advance(parser->file, parser->cursor, event->start_mark.index);
    node->span = is_scalar ? event_span(parser) : span_at(parser, parser->cursor, parser->cursor.byte + 1);
    *out = (Parsed){.node = node, .weight = 1};
    if (tag && tag[0] == '!' && tag[1])
        return refuse(parser, "syntax", node->span, text_format(parser->arena, "tag %s is not supported", tag),
                      "quote text that starts with !");
    if (!(is_scalar ? parse_scalar(out, parser, node) : parse_collection(out, parser, node, depth)))
        return false;
    if (anchor)
        remember_anchor(parser, anchor, *out);
    return true;
}

static const YamlNode *parse_stream(Parser *parser) {
    const YamlNode *root = NULL;
    while (next_event(parser)) {
        if (parser->event.type == YAML_STREAM_END_EVENT) {
            if (!root)
                refuse(parser, "empty-file", (Span){.file = parser->file}, "the file is empty", NULL);
            return root;
        }
        if (parser->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        Span start = event_span(parser);
        Parsed document;
        if (!next_event(parser) || !parse_node(&document, parser, 0))
            return NULL;
        if (document.node->kind == NODE_NULL)
            continue;
        if (root) {
            refuse(parser, "second-document", start, "a second document starts here", "give each its own file");
            return NULL;
        }
        root = document.node;
    }
    return NULL;
}

static void release_parser(void *resource) {
    Parser *parser = resource;
    yaml_event_delete(&parser->event);
    yaml_parser_delete(&parser->library);
}

const YamlNode *yaml_parse(Arena *arena, const SourceFile *file, Diagnostics *diagnostics) {
    if (file->length > YAML_SIZE_LIMIT) {
        diagnose(diagnostics, SEVERITY_ERROR, "too-large", (Span){.file = file}, "the file is larger than %d MiB",
                 YAML_SIZE_LIMIT >> 20);
        return NULL;
    }
    Arena *scratch = arena_child(arena);
    Parser *parser = NEW(scratch, Parser);
    *parser = (Parser){.arena = arena, .file = file, .diagnostics = diagnostics};
    parser->masked = yaml_surrogates_mask(scratch, file->length ? file->text : "", file->length);
    parser->mark_length = file->length >= 3 && memcmp(file->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    parser->cursor = beginning(parser);
    if (!yaml_parser_initialize(&parser->library))
        arena_exhausted(arena);
    arena_defer(scratch, release_parser, parser);
    yaml_parser_set_encoding(&parser->library, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser->library, (const unsigned char *)parser->masked + parser->mark_length,
                                 file->length - parser->mark_length);
    const YamlNode *root = parse_stream(parser);
    arena_free(scratch);
    return root;
}
