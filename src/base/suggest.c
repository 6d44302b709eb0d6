#include "base/suggest.h"

#include <ctype.h>

enum { LONGEST_WORD = 64 };

typedef struct Word {
    char letters[LONGEST_WORD];
    size_t length;
} Word;

static Word fold(const char *text) {
    Word word = {0};
    for (; *text && word.length < LONGEST_WORD; text++)
        if (*text != '_' && *text != '-' && *text != ' ')
            word.letters[word.length++] = (char)tolower((unsigned char)*text);
    return word;
}

static size_t smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

/* Insertions, deletions, replacements and swaps of neighbours each count one. */
static size_t edit_distance(const Word *left, const Word *right) {
    unsigned char cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t row = 0; row <= left->length; row++) {
        for (size_t column = 0; column <= right->length; column++) {
            size_t best = row + column;
            if (row && column) {
                best = cost[row - 1][column - 1] + (size_t)(left->letters[row - 1] != right->letters[column - 1]);
                best = smaller(best, smaller(cost[row - 1][column], cost[row][column - 1]) + 1);
            }
            if (row > 1 && column > 1 && left->letters[row - 1] == right->letters[column - 2] &&
                left->letters[row - 2] == right->letters[column - 1])
                best = smaller(best, cost[row - 2][column - 2] + (size_t)1);
            cost[row][column] = (unsigned char)best;
        }
    }
    return cost[left->length][right->length];
}

const char *suggest(const char *typed, const char *const *known, size_t count) {
    Word word = fold(typed);
    size_t allowed = word.length < 3 ? 0 : word.length < 8 ? 1 : 2;
    size_t best = allowed + 1;
    const char *closest = NULL;
    for (size_t index = 0; index < count; index++) {
        Word candidate = fold(known[index]);
        if (candidate.length > word.length + allowed || word.length > candidate.length + allowed)
            continue;
        size_t distance = edit_distance(&word, &candidate);
        if (distance < best) {
            best = distance;
            closest = known[index];
        }
    }
    return closest;
}
