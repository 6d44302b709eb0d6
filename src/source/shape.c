#include "source/shape.h"

#include "source/number.h"

typedef struct Form {
    Storage storage;
    uint8_t width, scale;
} Form;

/* Kinds that are not here are text, or numbers. */
static const Storage storage_of_kind[] = {
    [TYPE_FLOAT] = STORAGE_WIDE,          [TYPE_BOOLEAN] = STORAGE_BOOLEAN,
    [TYPE_DATE] = STORAGE_DATE,           [TYPE_TIME] = STORAGE_TIME,
    [TYPE_TIMESTAMP] = STORAGE_TIMESTAMP, [TYPE_OBJECT] = STORAGE_OBJECT,
    [TYPE_ARRAY] = STORAGE_ARRAY,         [TYPE_MAP] = STORAGE_MAP,
};

static void raise_to(atomic_uint *highest, unsigned value) {
    unsigned known = atomic_load(highest);
    while (known < value && !atomic_compare_exchange_weak(highest, &known, value))
        continue;
}

void shape_note(const Field *field, Seen seen) {
    FieldShape *shape = field->shape;
    if (seen.sightings & ~atomic_load(&shape->sightings))
        atomic_fetch_or(&shape->sightings, seen.sightings);
    raise_to(&shape->whole_digits, seen.whole_digits);
    raise_to(&shape->scale, seen.scale);
}

static Storage inferred_storage(unsigned sightings) {
    switch (sightings & ~(unsigned)SEEN_PAST_INT64) {
    case SEEN_NUMBER:
        return STORAGE_INT64;
    case SEEN_BOOLEAN:
        return STORAGE_BOOLEAN;
    case SEEN_DATE:
        return STORAGE_DATE;
    case SEEN_TIMESTAMP:
    case SEEN_TIMESTAMP | SEEN_DATE:
        return STORAGE_TIMESTAMP;
    default:
        return STORAGE_TEXT;
    }
}

static bool are_nested(unsigned sightings) {
    return sightings == SEEN_OBJECT || sightings == SEEN_ARRAY;
}

bool shape_is_text(const Field *field, Seen also_seen) {
    unsigned sightings = atomic_load(&field->shape->sightings) | also_seen.sightings;
    return sightings && !are_nested(sightings) && inferred_storage(sightings) == STORAGE_TEXT;
}

bool shape_is_nested(const Field *field) {
    return are_nested(atomic_load(&field->shape->sightings));
}

static Form number_form(const FieldShape *shape, bool may_be_integer) {
    unsigned scale = atomic_load(&shape->scale), digits = atomic_load(&shape->whole_digits) + scale;
    if (may_be_integer && !scale && !(atomic_load(&shape->sightings) & SEEN_PAST_INT64))
        return (Form){.storage = STORAGE_INT64};
    if (scale > SHORT_DIGITS || digits > LONG_DIGITS)
        return (Form){.storage = STORAGE_WIDE};
    return (Form){STORAGE_DECIMAL, digits <= SHORT_DIGITS ? SHORT_DIGITS : LONG_DIGITS, (uint8_t)scale};
}

static Form form_of(const Field *field) {
    if (field->kind == TYPE_UNDECLARED && field->infer) {
        Storage storage = inferred_storage(atomic_load(&field->shape->sightings));
        return storage == STORAGE_INT64 ? number_form(field->shape, true) : (Form){.storage = storage};
    }
    if (type_is_numeric(field->kind) && field->kind != TYPE_FLOAT)
        return number_form(field->shape, field->kind == TYPE_INTEGER);
    return (Form){.storage = storage_of_kind[field->kind]};
}

Field *field_nested(const Field *field, size_t index) {
    if (field->kind == TYPE_OBJECT)
        return index < field->fields.count ? field->fields.items[index] : NULL;
    if (field->kind == TYPE_MAP && index < 2)
        return index ? field->values : field->keys;
    return field->kind == TYPE_ARRAY && !index ? field->items : NULL;
}

static bool settle_one(Field *field) {
    Form form = form_of(field);
    bool changed = form.storage != field->storage || form.width != field->width || form.scale != field->scale;
    field->storage = form.storage;
    field->width = form.width;
    field->scale = form.scale;
    return changed;
}

void shape_attach(Arena *arena, Field *field) {
    field->shape = NEW(arena, FieldShape);
    settle_one(field);
    for (size_t index = 0; field_nested(field, index); index++)
        shape_attach(arena, field_nested(field, index));
}

bool shape_settle(Field *field) {
    bool changed = settle_one(field);
    for (size_t index = 0; field_nested(field, index); index++)
        changed |= shape_settle(field_nested(field, index));
    return changed;
}

bool field_looks_renamed(const Field *object, const Field *child) {
    return atomic_load(&object->shape->has_other_keys) && !atomic_load(&child->shape->key_met);
}
