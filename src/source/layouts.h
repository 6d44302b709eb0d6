/* What a writer needs to know about the files of an open source. */
#pragma once

#include "source/layout.h"
#include "source/source.h"

const Layout *source_layout(const Source *source, size_t file); /* NULL past the last. */

/* A CSV file's header as written, with its line end if it has one, and the file's byte order mark before it. */
bool layout_written_header(const char **out, Arena *arena, const Layout *layout, Error *error);
