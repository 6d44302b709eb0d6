#include "source/json_key.h"

#include "base/decimal.h"

#include <stdlib.h>

typedef struct Member {
    Slice name, key;
    size_t place;
    JsonKind kind;
} Member;

typedef LIST(Member) MemberList;

static int compare_slices(Slice left, Slice right) {
    if (left.length != right.length)
        return left.length < right.length ? -1 : 1;
    return memcmp(left.text, right.text, left.length);
}

static int by_name(const void *left_item, const void *right_item) {
    const Member *left = left_item, *right = right_item;
    int order = compare_slices(left->name, right->name);
    return order ? order : (left->place > right->place) - (left->place < right->place);
}

static int by_value(const void *left_item, const void *right_item) {
    const Member *left = left_item, *right = right_item;
    return left->kind != right->kind ? (int)left->kind - (int)right->kind : compare_slices(left->key, right->key);
}

static Slice kept(Arena *arena, const char *text, size_t length) {
    return (Slice){padded_copy(arena, text ? text : "", length), length};
}

static Slice key_of_padded(const Workspace *workspace, JsonKind kind, Slice text);

static bool read_members(MemberList *out, const Workspace *workspace, JsonKind kind, Slice text) {
    Arena *arena = workspace->arena;
    JsonMembers members;
    if (workspace_parse(&members, workspace, kind, text))
        return false;
    /* All are taken out of the parser before it is used on any of them. */
    for (size_t place = 0; place < members.count; place++) {
        const JsonMember *member = &members.items[place];
        Slice value =
            member->rewritten ? kept(arena, member->text, member->length) : (Slice){member->text, member->length};
        Slice name = kind == JSON_OBJECT ? kept(arena, member->key, member->key_length) : slice_of("");
        LIST_PUSH(arena, out, (Member){name, value, place, member->kind});
    }
    LIST_EACH (member, *out)
        member->key = key_of_padded(workspace, member->kind, member->key);
    return true;
}

static void add_sized(Buffer *key, Slice part) {
    buffer_format(key, "%zu:", part.length);
    buffer_add_bytes(key, part.text, part.length);
}

static Slice key_of_padded(const Workspace *workspace, JsonKind kind, Slice text) {
    Decimal number;
    if (kind == JSON_NUMBER && decimal_parse(&number, text.text, text.length)) {
        char *plain = arena_alloc(workspace->arena, decimal_plain_size(&number));
        return (Slice){plain, decimal_write_plain(plain, &number)};
    }
    MemberList members = {0};
    if ((kind != JSON_OBJECT && kind != JSON_ARRAY) || !read_members(&members, workspace, kind, text))
        return text;
    if (members.count)
        qsort(members.items, members.count, sizeof(Member), by_name);
    Buffer key = {.arena = workspace->arena};
    buffer_add_char(&key, *text.text);
    for (const Member *member = members.items; member && member < members.items + members.count; member++) {
        /* Of a repeated key the last counts. */
        if (kind == JSON_OBJECT && member + 1 < members.items + members.count &&
            slice_equal(member->name, member[1].name))
            continue;
        add_sized(&key, member->name);
        buffer_add_char(&key, (char)('a' + member->kind));
        add_sized(&key, member->key);
    }
    return (Slice){buffer_text(&key), key.length};
}

Slice json_key(const Workspace *workspace, Slice text) {
    text = slice_trim(text);
    text = kept(workspace->arena, text.text, text.length);
    return key_of_padded(workspace, *text.text == '{' ? JSON_OBJECT : JSON_ARRAY, text);
}

bool json_has_repeats(const Workspace *workspace, Slice array) {
    MemberList items = {0};
    if (!read_members(&items, workspace, JSON_ARRAY, kept(workspace->arena, array.text, array.length)) || !items.count)
        return false;
    qsort(items.items, items.count, sizeof(Member), by_value);
    for (size_t index = 1; index < items.count; index++)
        if (items.items[index].kind != JSON_NULL && !by_value(&items.items[index - 1], &items.items[index]))
            return true;
    return false;
}
