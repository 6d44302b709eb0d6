/* Tells JSON Lines from an array of records and from pretty-printed objects, even if the first line is broken. */
#include "source/internal.h"

enum { OPENING_SIZE = 64 * 1024, LINES_JUDGED = 20 };

/* Takes the next line that is not blank from *rest. It keeps its indent, and is empty if there is none. */
static Slice take_line(Slice *rest) {
    while (rest->length) {
        size_t length = 0;
        while (length < rest->length && rest->text[length] != '\n' && rest->text[length] != '\r')
            length++;
        Slice content = slice_trim((Slice){rest->text, length});
        Slice line = {rest->text, (size_t)(content.text - rest->text) + content.length};
        length += length < rest->length;
        *rest = (Slice){rest->text + length, rest->length - length};
        if (content.length)
            return line;
    }
    return (Slice){"", 0};
}

static bool is_whole_record(Slice line) {
    return line.length > 2 && *line.text == '{' && line.text[line.length - 1] == '}';
}

/* In an array, a comma comes between one record and the next. */
static bool has_records_without_commas(Slice rest) {
    Slice first = slice_trim(take_line(&rest)), second = take_line(&rest), third = take_line(&rest);
    if (first.length == 1 || *second.text != '{')
        return false;
    return !strchr("[,:", first.text[first.length - 1]) || (is_whole_record(second) && *third.text == '{');
}

static bool is_pretty_printed(Slice rest) {
    if (is_whole_record(slice_trim(take_line(&rest))))
        return false;
    bool goes_on = false;
    for (int count = 0; count < LINES_JUDGED && rest.length; count++) {
        Slice line = take_line(&rest);
        if (is_whole_record(line))
            return false;
        goes_on |= line.length && *slice_trim(line).text != '{';
    }
    return goes_on;
}

/* A comment or a code fence above an array would otherwise make each of its lines a broken row. */
static bool precedes_array(Slice rest) {
    bool array = false;
    for (int count = 0; count < LINES_JUDGED && rest.length; count++) {
        Slice line = take_line(&rest);
        if (is_whole_record(line))
            return false;
        array |= slice_equal(line, slice_of("["));
    }
    return array;
}

bool json_layout_find(Layout *layout, Arena *scratch, Error *error) {
    Slice text;
    bool whole_file;
    if (!layout_read_opening(&text, &whole_file, layout, scratch, OPENING_SIZE, error))
        return false;
    Slice content = slice_trim(text);
    layout->notation.syntax = SYNTAX_JSON_LINES;
    if (content.length && *content.text == '[' && !has_records_without_commas(text)) {
        size_t passed = (size_t)(content.text - text.text) + 1;
        layout->notation.syntax = SYNTAX_JSON_ARRAY;
        layout->data_offset += passed;
        layout->data_line += count_line_ends(text.text, passed);
    } else if (content.length && *content.text == '{' && is_pretty_printed(text)) {
        layout->notation.syntax = SYNTAX_JSON_SEQUENCE;
    } else if (precedes_array(text)) {
        error_set(error, TROTH_BAD_DATA, "there is text before the JSON array; JSON has no comments");
        return fail_in_file(error, layout, 1 + count_line_ends(text.text, (size_t)(content.text - text.text)));
    }
    return true;
}
