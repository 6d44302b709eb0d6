/* Finds a CSV file's delimiter, header line and decimal mark from its opening lines. */
#include "source/internal.h"
#include "source/number.h"

enum { OPENING_SIZE = 64 * 1024, LONGEST_OPENING = 4 << 20, MOST_TITLES = 50, ROWS_COMPARED = 10, FULL_TITLES = 5 };

/* A record that has values. */
typedef struct Line {
    size_t first_cell, count;
    size_t filled; /* Cells that are not blank. */
    size_t width;  /* Up to the last of those. */
} Line;

/* The opening text as one delimiter splits it, and the line of it that is most like a header. */
typedef struct Split {
    Arena *arena;
    Slice text;
    Notation notation;
    Marks marks;
    MarkList list;
    LIST(Line) lines;
    size_t header;
    size_t matches; /* How many of the header's names are wanted. */
    bool regular;   /* It has several columns, and so have the rows after it. */
} Split;

static void release_split(void *resource) {
    Split *split = resource;
    free(split->marks.words.items);
    mark_list_release(&split->list);
}

static Slice cell_at(const Split *split, const Line *line, size_t index) {
    return csv_unquote(split->arena, csv_written_cell(split->text.text, split->list.offsets, line->first_cell + index));
}

static void add_line(Split *split, size_t first_cell, size_t count) {
    Line line = {first_cell, count, 0, 0};
    for (size_t index = 0; index < count; index++) {
        if (slice_trim(cell_at(split, &line, index)).length) {
            line.filled++;
            line.width = index + 1;
        }
    }
    if (line.filled)
        LIST_PUSH(split->arena, &split->lines, line);
}

static Split *split_text(Arena *arena, Slice text, bool whole_file, Notation notation) {
    Split *split = NEW(arena, Split);
    *split = (Split){.arena = arena, .text = text, .notation = notation};
    arena_defer(arena, release_split, split);
    if (!marks_extend(&split->marks, &notation, text.text, text.length))
        arena_exhausted(arena);
    if (whole_file && !split->marks.state.inside)
        marks_add_record_end(&split->marks, text.length);
    if (!marks_list(&split->list, &split->marks, &notation, text.length + 1))
        arena_exhausted(arena);
    for (size_t index = 0, first = 0; index < split->list.record_count; first = split->list.record_ends[index++])
        add_line(split, first, split->list.record_ends[index] - first);
    return split;
}

/* In `a, "b"` the quotes are plain text to CSV, but are no part of the name. */
static char *name_at(Arena *arena, const Split *split, const Line *line, size_t index) {
    Slice written = csv_written_cell(split->text.text, split->list.offsets, line->first_cell + index);
    Slice trimmed = slice_trim(written);
    bool enclosed = trimmed.length > 1 && *trimmed.text == '"' && trimmed.text[trimmed.length - 1] == '"';
    Slice name = csv_unquote(split->arena, enclosed ? trimmed : written);
    return text_slice(arena, name.text, name.length);
}

static const Field *field_at(const Split *split, const Line *line, size_t index, const NameIndex *fields) {
    return name_index_find(fields, name_loosened(split->arena, name_at(split->arena, split, line, index)));
}

static size_t count_matches(const Split *split, const Line *line, const NameIndex *fields) {
    NameIndex matched = {0};
    for (size_t index = 0; fields->count && index < line->width; index++) {
        const Field *field = field_at(split, line, index, fields);
        if (field)
            name_index_add(split->arena, &matched, field->name, (void *)field);
    }
    return matched.count;
}

static bool is_regular(const Split *split, size_t index) {
    const Line *line = &split->lines.items[index];
    size_t compared = 0, alike = 0;
    for (const Line *row = line + 1; row < split->lines.items + split->lines.count && compared < ROWS_COMPARED; row++) {
        compared++;
        alike += row->count >= line->width && row->width <= line->count;
    }
    return line->width > 1 && line->filled * 2 >= line->width && alike * 2 >= compared;
}

/* Whether the lines above this one can be passed over. The less sure the header, the less they may look like rows. */
static bool follows_titles(const Split *split, size_t index, size_t matches, size_t wanted) {
    const Line *header = &split->lines.items[index];
    bool sure = matches > 1 || (matches && matches == wanted);
    for (const Line *line = split->lines.items; line < header; line++) {
        bool sparse = line->filled < header->filled && line->filled * 2 <= header->filled;
        bool other_width = line->count < header->width || line->width > header->count;
        Slice first = slice_trim(cell_at(split, line, 0));
        bool wordy = first.length && (*first.text < '0' || *first.text > '9');
        if (!(sparse && (wordy || line->filled == 1)) && !(matches && other_width) &&
            !(sure && wordy && index <= FULL_TITLES))
            return false;
    }
    return true;
}

static void choose_header(Split *split, const NameIndex *fields) {
    for (size_t index = 0; index < split->lines.count && index <= MOST_TITLES; index++) {
        size_t matches = count_matches(split, &split->lines.items[index], fields);
        bool regular = is_regular(split, index);
        bool better = matches > split->matches || (matches == split->matches && regular && !split->regular);
        if (better && follows_titles(split, index, matches, fields->count)) {
            split->header = index;
            split->matches = matches;
            split->regular = regular;
        }
        if (split->regular &&
            (split->matches == fields->count || split->matches == split->lines.items[split->header].filled))
            break;
    }
}

static bool is_better(const Split *split, const Split *best) {
    if (!split->lines.count || !best->lines.count)
        return split->lines.count > 0;
    if (split->matches != best->matches)
        return split->matches > best->matches;
    if (split->regular != best->regular)
        return split->regular;
    if (split->header != best->header)
        return split->header < best->header;
    return split->lines.items[split->header].width > best->lines.items[best->header].width;
}

/* Where several do equally well, as in a one-column file, the first is taken. */
static const char *delimiters_to_try(Arena *arena, const Layout *layout, const TextOptions *options, char announced) {
    if (options->delimiter || announced)
        return text_slice(arena, options->delimiter ? &options->delimiter : &announced, 1);
    if (layout->file->tab_separated)
        return "\t,;|";
    return options->decimal_mark == ',' ? ";,\t|" : ",;\t|";
}

static Split *choose_split(Arena *arena, Slice text, bool whole_file, Notation notation, const char *delimiters,
                           const NameIndex *fields) {
    Split *best = NULL;
    for (; *delimiters && !(best && best->matches > 1 && best->regular && !best->header); delimiters++) {
        notation.delimiter = *delimiters;
        if (best && !memchr(text.text, *delimiters, text.length))
            continue;
        Split *split = split_text(arena, text, whole_file, notation);
        choose_header(split, fields);
        best = !best || is_better(split, best) ? split : best;
    }
    return best;
}

static void pass_lines(Layout *layout, Slice *text, size_t length) {
    length += length && length < text->length && text->text[length - 1] == '\r' && text->text[length] == '\n';
    layout->data_offset += length;
    layout->data_line += count_line_ends(text->text, length);
    *text = (Slice){text->text + length, text->length - length};
}

/* Passes the line in which Excel names the delimiter, and returns that; 0 if there is no such line. */
static char take_announced_delimiter(Layout *layout, Slice *text) {
    size_t quoted = *text->text == '"', length = strlen("sep=;") + 2 * quoted;
    if (text->length <= length || !slice_among((Slice){text->text + quoted, 4}, (const char *const[]){"sep=", NULL}) ||
        (text->text[length] != '\n' && text->text[length] != '\r'))
        return 0;
    char delimiter = text->text[quoted + 4];
    pass_lines(layout, text, length + 1);
    return delimiter;
}

static bool column_has_values(const Split *split, size_t cell) {
    const Line *header = &split->lines.items[split->header];
    for (const Line *row = header + 1; row < split->lines.items + split->lines.count; row++)
        if (cell < row->width && row->width <= header->count && slice_trim(cell_at(split, row, cell)).length)
            return true;
    return false;
}

static void read_names(Layout *layout, Arena *arena, const Split *split) {
    const Line *header = &split->lines.items[split->header];
    for (size_t index = 0; index < header->count; index++) {
        char *name = name_at(arena, split, header, index);
        if (!*name_trimmed(split->arena, slice_of(name)))
            name = column_has_values(split, index) ? text_format(arena, "column_%zu", index + 1) : NULL;
        LIST_PUSH(arena, &layout->header, name);
    }
    while (layout->header.count > 1 && !layout->header.items[layout->header.count - 1])
        layout->header.count--;
}

/* One row with an empty cell too many may have had its cells shifted, so that is allowed only as the file's habit. */
static void find_padding(Layout *layout, const Split *split) {
    const Line *header = &split->lines.items[split->header];
    size_t width = layout->header.count, rows = split->lines.count - split->header - 1, padded = 0, widest = 0;
    for (const Line *row = header + 1; row <= header + rows; row++) {
        padded += row->count > width && row->width <= width;
        widest = row->width <= width && row->count > widest ? row->count : widest;
    }
    layout->most_cells = padded * 2 >= rows && widest > header->count ? widest : header->count;
    layout->always_padded = padded > 1 && padded * 4 >= rows * 3;
}

/* Has bit 1 if some cell of the column makes sense only with a decimal point, and bit 2 if only with a comma. */
static unsigned find_decimal_marks(const Split *split, size_t cell) {
    unsigned marks = 0;
    for (const Line *row = split->lines.items + split->header + 1; row < split->lines.items + split->lines.count;
         row++) {
        Slice text = cell < row->width ? slice_trim(cell_at(split, row, cell)) : (Slice){"", 0};
        Number number;
        if (number_parse(&number, split->arena, text, (NumberStyle){.either_mark = true}))
            marks |= (memchr(text.text, '.', text.length) ? 1U : 0) | (memchr(text.text, ',', text.length) ? 2U : 0);
    }
    return marks;
}

static NumberStyle find_number_style(const Split *split, const TextOptions *options, const NameIndex *fields) {
    NumberStyle style = {options->decimal_mark, options->thousands_mark, false};
    if (!style.decimal_mark && (style.thousands_mark == '.' || style.thousands_mark == ','))
        style.decimal_mark = style.thousands_mark == '.' ? ',' : '.';
    if (style.decimal_mark || split->notation.delimiter != ';')
        return style;
    const Line *header = &split->lines.items[split->header];
    unsigned in_numbers = 0, in_undeclared = 0;
    for (size_t cell = 0; cell < header->width; cell++) {
        const Field *field = field_at(split, header, cell, fields);
        if (field && type_is_numeric(field->kind))
            in_numbers |= find_decimal_marks(split, cell);
        else if (!field || field->kind == TYPE_UNDECLARED)
            in_undeclared |= find_decimal_marks(split, cell);
    }
    static const char mark_shown_by[] = {0, '.', ',', 0};
    return (NumberStyle){mark_shown_by[in_numbers ? in_numbers : in_undeclared], style.thousands_mark, true};
}

static bool fail_without_header(const Layout *layout, const Split *split, bool whole_file, Error *error) {
    if (split->marks.state.inside) {
        error_set(error, TROTH_BAD_DATA, "unclosed quote: it opens here, in the header, and is never closed");
        return fail_in_file(error, layout,
                            layout->data_line + count_line_ends(split->text.text, split->marks.state.opening_quote));
    }
    if (whole_file)
        error_set(error, TROTH_BAD_DATA, "the file is empty, with not even a header");
    else
        error_set(error, TROTH_BAD_DATA, "no header ends within the first %d MB", LONGEST_OPENING >> 20);
    return fail_in_file(error, layout, 0);
}

static bool take_header(Layout *layout, Arena *arena, const Split *split, Error *error) {
    const Line *header = &split->lines.items[split->header];
    Slice text = split->text;
    size_t start = split->list.offsets[header->first_cell] + 1;
    size_t end = split->list.offsets[header->first_cell + header->count];
    layout->notation = split->notation;
    layout->title_lines = split->header;
    layout->header_line = layout->data_line + count_line_ends(text.text, start);
    if (!check_encoding((Slice){text.text, end}, layout, layout->data_line, error))
        return false;
    if (header->width > MOST_COLUMNS) {
        error_set(error, TROTH_BAD_DATA, "the header has %zu columns, and the limit is %d", header->width,
                  MOST_COLUMNS);
        return fail_in_file(error, layout, layout->header_line);
    }
    read_names(layout, arena, split);
    find_padding(layout, split);
    pass_lines(layout, &text, end + (end < text.length));
    return true;
}

bool csv_layout_find(Layout *layout, Arena *arena, Arena *scratch, const TextOptions *options,
                     const NameIndex *fields_by_loose_name, Error *error) {
    for (size_t size = OPENING_SIZE;; size *= 8) {
        Slice text;
        bool whole_file;
        if (!layout_read_opening(&text, &whole_file, layout, scratch, size, error))
            return false;
        const char *delimiters = delimiters_to_try(scratch, layout, options, take_announced_delimiter(layout, &text));
        const Split *split =
            choose_split(scratch, text, whole_file, layout->notation, delimiters, fields_by_loose_name);
        /* A header that ends the text may be a title, or be followed by the LF of its CRLF. */
        if (split->lines.count <= split->header + 1 && !whole_file && size < LONGEST_OPENING)
            continue;
        if (!split->lines.count)
            return fail_without_header(layout, split, whole_file, error);
        layout->numbers = find_number_style(split, options, fields_by_loose_name);
        return take_header(layout, arena, split, error);
    }
}
