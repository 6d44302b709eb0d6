/* Kinds of text that a profile looks for. */
#pragma once

#include "engine/cell.h"

typedef enum TextShape {
    SHAPE_UUID,
    SHAPE_EMAIL,
    SHAPE_IPV4,
    SHAPE_URI,
    SHAPE_COUNTRY,
    SHAPE_COUNTRY_ALPHA3,
    SHAPE_CURRENCY,
    SHAPE_HOLDS_EMAIL,
    SHAPE_PHONE,
    SHAPE_SOCIAL_SECURITY,
    SHAPE_IBAN,
    SHAPE_CARD,
    SHAPE_FULL_NAME,
    SHAPE_COUNT
} TextShape;

typedef struct TextShapeFacts {
    const char *format;  /* The named format that decides it. If NULL, the pattern does. */
    const char *pattern; /* Beside a format, a short one that takes all that the format does. May be NULL. */
    const char *plural;  /* "email addresses" */
    const char *words;   /* If set, a column must have one in its name, since chance would match too. */
    bool personal;
} TextShapeFacts;

const TextShapeFacts *text_shape_facts(TextShape shape);
/* The condition that a string cell has the shape. */
const char *text_shape_condition(const Sql *sql, const Cell *cell, TextShape shape);

/* The same test without an engine, for a few texts. */
typedef struct ShapeMatcher ShapeMatcher;
bool shape_matcher_new(ShapeMatcher **out, Arena *arena, Error *error);
bool text_shape_occurs(const ShapeMatcher *matcher, TextShape shape, StringList texts);
