/* The contract formats. Each tells its own files by their content. */
#pragma once

#include "format/reader.h"

typedef struct Format {
    const char *name;
    const char *owner_help;
    bool (*recognise)(const YamlNode *root); /* The root is a map. */
    void (*read)(Reader *reader, const YamlNode *root);
} Format;

/* A format that we know by sight and do not read. */
typedef struct RefusedFormat {
    const char *name, *help;
    bool (*recognise)(const YamlNode *root);
    bool is_contract; /* Then it is refused even when it was only found in a folder. */
} RefusedFormat;

/* NULL when there is none. A refusal goes first: older versions look much like their successors. */
const RefusedFormat *format_refusal(const YamlNode *root);
const Format *format_recognise(const YamlNode *root);

extern const Format odcs_format, dcs_format, soda_format, short_format;
