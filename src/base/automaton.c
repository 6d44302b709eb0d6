#include "base/automaton.h"

#include "base/pattern_graph.h"

#include <stdlib.h>
#include <string.h>

/* The first three states are final: every byte leads back to the same one. */
enum { STATE_NO, STATE_YES, STATE_UNDECIDED, STATE_START, STATE_LIMIT = 256 };
enum { LANES = 6, LONGEST_SHARED_WALK = 64 };

/* A step is then one load. The padding keeps the same byte of different states from sharing a set of the cache. */
typedef struct State {
    const struct State *next[256];
    PatternMatch at_end;
    bool final;
    char padding[56];
} State;

struct Automaton {
    size_t count;
    State states[];
};

typedef struct NodeSet {
    uint64_t words[GRAPH_NODE_LIMIT / 64];
} NodeSet;

typedef struct Builder {
    PatternGraph graph;
    NodeSet sets[STATE_LIMIT];
    size_t count;
    uint8_t steps[STATE_LIMIT][256];
    PatternMatch at_end[STATE_LIMIT];
} Builder;

enum { MATCH_NODE = 0 };

static bool has_node(const NodeSet *set, size_t node) {
    return set->words[node / 64] >> (node % 64) & 1;
}

/* Adds the node, and all that follow it without a character. */
static void reach(NodeSet *set, const PatternGraph *graph, uint16_t index, bool at_start, bool at_end) {
    const GraphNode *node = &graph->nodes[index];
    if (has_node(set, index))
        return;
    set->words[index / 64] |= UINT64_C(1) << (index % 64);
    if (node->kind == NODE_EITHER)
        reach(set, graph, node->other, at_start, at_end);
    if (node->kind == NODE_EITHER || (node->kind == NODE_AT_START && at_start) || (node->kind == NODE_AT_END && at_end))
        reach(set, graph, node->next, at_start, at_end);
}

/* Negative when there would be too many. The start is never reused, since only there does ^ hold. */
static int state_for(Builder *builder, const NodeSet *set) {
    if (has_node(set, MATCH_NODE))
        return STATE_YES;
    bool alive = false;
    for (size_t node = 0; node < builder->graph.count && !alive; node++) {
        GraphNodeKind kind = builder->graph.nodes[node].kind;
        alive = has_node(set, node) && (kind == NODE_CHARACTER || kind == NODE_AT_END);
    }
    if (!alive)
        return STATE_NO;
    for (size_t state = STATE_START + 1; state < builder->count; state++)
        if (memcmp(&builder->sets[state], set, sizeof *set) == 0)
            return (int)state;
    if (builder->count == STATE_LIMIT)
        return -1;
    builder->sets[builder->count] = *set;
    return (int)builder->count++;
}

static int step_from(Builder *builder, size_t state, int character) {
    const PatternGraph *graph = &builder->graph;
    NodeSet next = {0};
    for (uint16_t node = 0; node < graph->count; node++)
        if (has_node(&builder->sets[state], node) && (graph->nodes[node].characters >> character & 1))
            reach(&next, graph, graph->nodes[node].next, false, false);
    /* A search may begin anywhere. */
    reach(&next, graph, graph->start, false, false);
    return state_for(builder, &next);
}

static bool fill_state(Builder *builder, size_t state) {
    const PatternGraph *graph = &builder->graph;
    NodeSet ending = {0};
    AsciiSet changes = 1; /* The characters that may lead elsewhere than the one before them. */
    for (uint16_t node = 0; node < graph->count; node++) {
        if (!has_node(&builder->sets[state], node))
            continue;
        changes |= graph->nodes[node].characters ^ graph->nodes[node].characters << 1;
        reach(&ending, graph, node, state == STATE_START, true);
    }
    builder->at_end[state] = has_node(&ending, MATCH_NODE) ? PATTERN_YES : PATTERN_NO;
    bool matched = has_node(&builder->sets[state], MATCH_NODE);
    memset(builder->steps[state], matched ? STATE_YES : STATE_UNDECIDED, sizeof builder->steps[state]);
    for (int character = 0, next = 0; character < 128 && !matched; character++) {
        next = changes >> character & 1 ? step_from(builder, state, character) : next;
        if (next < 0)
            return false;
        builder->steps[state][character] = (uint8_t)next;
    }
    return true;
}

static bool fill(Builder *builder) {
    static const PatternMatch finals[] = {
        [STATE_NO] = PATTERN_NO, [STATE_YES] = PATTERN_YES, [STATE_UNDECIDED] = PATTERN_UNDECIDED};
    for (int state = 0; state < STATE_START; state++) {
        memset(builder->steps[state], state, sizeof builder->steps[state]);
        builder->at_end[state] = finals[state];
    }
    reach(&builder->sets[STATE_START], &builder->graph, builder->graph.start, true, false);
    builder->count = STATE_START + 1;
    for (size_t state = STATE_START; state < builder->count; state++)
        if (!fill_state(builder, state))
            return false;
    return true;
}

static Automaton *link_states(const Builder *builder) {
    Automaton *automaton = malloc(sizeof *automaton + builder->count * sizeof(State));
    if (!automaton)
        return NULL;
    automaton->count = builder->count;
    for (size_t index = 0; index < builder->count; index++) {
        State *state = &automaton->states[index];
        for (size_t byte = 0; byte < COUNT_OF(state->next); byte++)
            state->next[byte] = &automaton->states[builder->steps[index][byte]];
        state->at_end = builder->at_end[index];
        state->final = index < STATE_START;
    }
    return automaton;
}

Automaton *automaton_new(const char *valid_source) {
    Builder *builder = calloc(1, sizeof *builder);
    bool built = builder && pattern_graph_build(&builder->graph, valid_source) && fill(builder);
    Automaton *automaton = built ? link_states(builder) : NULL;
    free(builder);
    return automaton;
}

static inline PatternMatch finish(const State *state, Slice text, size_t at) {
    for (; at < text.length && !state->final; at++)
        state = state->next[(unsigned char)text.text[at]];
    return state->at_end;
}

/* Each step waits for the one before it, so several values go side by side for as far as all of them reach. */
static inline void search_lanes(const State *start, const Slice *texts, PatternMatch *out) {
    const State *states[LANES];
    size_t shared = LONGEST_SHARED_WALK;
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++) {
        states[lane] = start;
        shared = texts[lane].length < shared ? texts[lane].length : shared;
    }
    for (size_t at = 0; at < shared; at++) {
#pragma GCC unroll 8
        for (int lane = 0; lane < LANES; lane++)
            states[lane] = states[lane]->next[(unsigned char)texts[lane].text[at]];
    }
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++)
        out[lane] = finish(states[lane], texts[lane], shared);
}

void automaton_search(const Automaton *automaton, const Slice *texts, size_t count, PatternMatch *out) {
    const State *start = &automaton->states[STATE_START];
    size_t index = 0;
    for (; index + LANES <= count; index += LANES)
        search_lanes(start, texts + index, out + index);
    for (; index < count; index++)
        out[index] = finish(start, texts[index], 0);
}
