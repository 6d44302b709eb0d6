#include "base/pattern_graph.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { TERM_LIMIT = 512, DEPTH_LIMIT = 32, REPEAT_LIMIT = 255, ENDLESS = -1, NO_TERM = 0, BUILD_STEP_LIMIT = 20000 };

typedef enum TermKind { TERM_EMPTY, TERM_NODE, TERM_SEQUENCE, TERM_EITHER, TERM_REPEAT } TermKind;

typedef struct Term {
    GraphNode node;
    TermKind kind;
    int left, right; /* Other terms. */
    int least, most;
} Term;

typedef struct Parser {
    const char *at;
    Term terms[TERM_LIMIT]; /* The first is the empty term. */
    int count, depth, steps;
    bool declined;
    PatternGraph *graph;
} Parser;

static int decline(Parser *parser) {
    parser->declined = true;
    return NO_TERM;
}

static int add_term(Parser *parser, Term term) {
    if (parser->count == TERM_LIMIT)
        return decline(parser);
    parser->terms[parser->count] = term;
    return parser->count++;
}

static AsciiSet range(int first, int last) {
    return (~(AsciiSet)0 >> (127 - last)) & (~(AsciiSet)0 << first);
}

/* One character or escape. `single` is the character, or negative for a class such as \d. */
static AsciiSet parse_character(Parser *parser, int *single) {
    static const char controls[] = "tnrf", control_codes[] = "\t\n\r\f";
    bool escaped = *parser->at == '\\';
    int character = (unsigned char)parser->at[escaped];
    *single = -1;
    if (!character || character > 127)
        return (AsciiSet)decline(parser);
    parser->at += 1 + escaped;
    if (escaped && strchr("dDwWsS", character)) {
        AsciiSet digits = range('0', '9'), words = digits | range('a', 'z') | range('A', 'Z') | range('_', '_');
        int lower = tolower(character);
        AsciiSet set = lower == 'd' ? digits : lower == 'w' ? words : range('\t', '\r') | range(' ', ' ');
        return lower == character ? set : ~set;
    }
    const char *control = escaped ? strchr(controls, character) : NULL;
    if (escaped && !control && isalnum(character))
        return (AsciiSet)decline(parser);
    *single = control ? control_codes[control - controls] : character;
    return range(*single, *single);
}

static AsciiSet parse_class(Parser *parser) {
    bool negated = *parser->at == '^';
    parser->at += negated;
    /* An opening "]" and POSIX's [:alpha:] mean different things in different engines. */
    if (*parser->at == ']')
        decline(parser);
    AsciiSet set = 0;
    while (!parser->declined && *parser->at != ']') {
        int first, last;
        if (*parser->at == '[')
            decline(parser);
        set |= parse_character(parser, &first);
        if (parser->at[0] != '-' || parser->at[1] == ']')
            continue;
        parser->at++;
        if (*parser->at == '[')
            decline(parser);
        parse_character(parser, &last);
        set |= first >= 0 && last >= first ? range(first, last) : (AsciiSet)decline(parser);
    }
    parser->at += !parser->declined;
    return negated ? ~set : set;
}

static int parse_alternatives(Parser *parser);

static int parse_group(Parser *parser) {
    if (strncmp(parser->at, "?:", 2) == 0)
        parser->at += 2;
    if (*parser->at == '?' || *parser->at == '*' || ++parser->depth > DEPTH_LIMIT)
        return decline(parser);
    int inner = parse_alternatives(parser);
    if (*parser->at != ')')
        return decline(parser);
    parser->at++;
    parser->depth--;
    return inner;
}

static int parse_atom(Parser *parser) {
    char opening = *parser->at;
    int single;
    if (strchr("*+?{", opening))
        return decline(parser);
    parser->at += strchr("([.^$", opening) != NULL;
    if (opening == '(')
        return parse_group(parser);
    GraphNode node = {.kind = opening == '^' ? NODE_AT_START : opening == '$' ? NODE_AT_END : NODE_CHARACTER};
    if (node.kind == NODE_CHARACTER)
        node.characters = opening == '['   ? parse_class(parser)
                          : opening == '.' ? ~range('\n', '\n')
                                           : parse_character(parser, &single);
    return add_term(parser, (Term){.kind = TERM_NODE, .node = node});
}

static int parse_count(Parser *parser) {
    char *end;
    long count = strtol(parser->at, &end, 10);
    if (!isdigit((unsigned char)*parser->at) || count > REPEAT_LIMIT)
        return decline(parser);
    parser->at = end;
    return (int)count;
}

static int parse_repeat(Parser *parser) {
    int atom = parse_atom(parser);
    char sign = *parser->at;
    if (parser->declined || !sign || !strchr("*+?{", sign))
        return atom;
    Term repeat = {.kind = TERM_REPEAT, .left = atom, .least = sign == '+', .most = sign == '?' ? 1 : ENDLESS};
    parser->at++;
    if (sign == '{') {
        repeat.least = repeat.most = parse_count(parser);
        if (*parser->at == ',')
            repeat.most = *++parser->at == '}' ? ENDLESS : parse_count(parser);
        if (*parser->at != '}')
            return decline(parser);
        parser->at++;
    }
    parser->at += *parser->at == '?'; /* Being lazy changes where a match ends, not whether there is one. */
    return add_term(parser, repeat);
}

static int parse_alternatives(Parser *parser) {
    int sequence = NO_TERM;
    while (!parser->declined && *parser->at && *parser->at != '|' && *parser->at != ')') {
        int next = parse_repeat(parser);
        sequence = add_term(parser, (Term){.kind = TERM_SEQUENCE, .left = sequence, .right = next});
    }
    if (parser->declined || *parser->at != '|')
        return sequence;
    parser->at++;
    int either = add_term(parser, (Term){.kind = TERM_EITHER, .left = sequence});
    int rest = parse_alternatives(parser);
    parser->terms[either].right = rest;
    return either;
}

static uint16_t add_node(Parser *parser, GraphNode node) {
    PatternGraph *graph = parser->graph;
    if (graph->count == GRAPH_NODE_LIMIT)
        return (uint16_t)decline(parser);
    graph->nodes[graph->count] = node;
    return graph->count++;
}

static uint16_t build(Parser *parser, int term, uint16_t next);

static uint16_t build_repeat(Parser *parser, const Term *term, uint16_t next) {
    uint16_t entry = next;
    if (term->most == ENDLESS) {
        entry = add_node(parser, (GraphNode){.kind = NODE_EITHER, .other = next});
        uint16_t body = build(parser, term->left, entry);
        parser->graph->nodes[entry].next = body;
    }
    for (int copy = term->least; copy < term->most; copy++)
        entry =
            add_node(parser, (GraphNode){.kind = NODE_EITHER, .next = build(parser, term->left, entry), .other = next});
    for (int copy = 0; copy < term->least; copy++)
        entry = build(parser, term->left, entry);
    return entry;
}

/* Builds back to front: returns the node that matches `term` and then goes on to `next`. */
static uint16_t build(Parser *parser, int term, uint16_t next) {
    const Term *found = &parser->terms[term];
    if (parser->declined || ++parser->steps > BUILD_STEP_LIMIT)
        return (uint16_t)decline(parser);
    if (found->kind == TERM_NODE)
        return add_node(parser,
                        (GraphNode){.kind = found->node.kind, .characters = found->node.characters, .next = next});
    if (found->kind == TERM_SEQUENCE)
        return build(parser, found->left, build(parser, found->right, next));
    if (found->kind == TERM_EITHER) {
        uint16_t left = build(parser, found->left, next), right = build(parser, found->right, next);
        return add_node(parser, (GraphNode){.kind = NODE_EITHER, .next = left, .other = right});
    }
    return found->kind == TERM_REPEAT ? build_repeat(parser, found, next) : next;
}

bool pattern_graph_build(PatternGraph *out, const char *source) {
    Parser parser = {.at = source, .count = 1, .graph = out};
    int whole = parse_alternatives(&parser);
    out->count = 0;
    out->start = build(&parser, whole, add_node(&parser, (GraphNode){.kind = NODE_MATCH}));
    return !parser.declined && !*parser.at;
}
