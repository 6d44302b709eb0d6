/* The plain part of a regular expression's syntax, over ASCII, as a graph of states. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GRAPH_NODE_LIMIT = 1024 };

typedef unsigned __int128 AsciiSet;

typedef enum GraphNodeKind { NODE_MATCH, NODE_CHARACTER, NODE_EITHER, NODE_AT_START, NODE_AT_END } GraphNodeKind;

typedef struct GraphNode {
    AsciiSet characters; /* Of NODE_CHARACTER. */
    GraphNodeKind kind;
    uint16_t next, other; /* `other` is NODE_EITHER's second way. */
} GraphNode;

typedef struct PatternGraph {
    GraphNode nodes[GRAPH_NODE_LIMIT];
    uint16_t count, start;
} PatternGraph;

/* `source` is a valid pattern. False if it is too large or uses more than characters, classes, groups, alternatives,
 * repeats and the two anchors, or anything whose meaning is not beyond doubt. */
bool pattern_graph_build(PatternGraph *out, const char *source);
