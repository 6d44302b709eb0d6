#include "monitor/value_words.h"

#include "base/words.h"
#include "monitor/names.h"

#include <ctype.h>

/* None that is also an everyday word or a well-known place, as mark, max and victoria are. */
static const char people[] =
    "adam ahmed aisha alex alexander ali alice amanda amy ana andrea andrew anna anne anthony antonio barbara ben "
    "bob brian carl carlos carol charles charlie chris daniel dave david diana dmitri elena elizabeth emily emma "
    "eric erik erin eva eve fatima fred george giulia hannah hans heidi helen henry ingrid ivan james jane "
    "jason jean jennifer jessica jim joe john jorge jose josé joseph juan julia karen kate kevin lars laura lena "
    "liam linda lisa lucas lucy luis marco maria maría marie mary matthew mei mia michael michelle mike mohammed "
    "muhammad nancy nina noah olga olivia omar oscar pablo patricia paul pedro peter pierre priya rachel rahul raj "
    "richard robert sam sara sarah sofia sophie stefan steve steven susan thomas tim tom wei william yuki zoe "
    "anderson chen davis garcia garcía gonzalez hansen ivanov johnson jones kim kumar lee lopez martin martinez "
    "miller müller nguyen patel rodriguez rossi sato schmidt silva singh smith tanaka taylor wang williams wilson "
    "zhang";

static const char labels[] =
    "yes no not true false low medium high critical normal small large good bad poor fair excellent new used open "
    "closed active inactive pending approved rejected completed cancelled canceled failed success paid unpaid "
    "shipped delivered returned online offline basic standard premium free silver gold platinum cash card credit "
    "debit transfer buy sell north south east west red blue yellow daily weekly monthly yearly annual public private "
    "internal external retail wholesale desktop mobile web positive negative neutral agree disagree urban rural "
    "morning evening night lunch dinner economy business";

static const char periods[] =
    "january february march april may june july august september october november december jan feb mar apr jun jul "
    "aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun "
    "spring summer autumn fall winter q fy";

bool value_names_person(Arena *arena, const char *value) {
    StringList words = name_words(arena, value);
    LIST_EACH (word, words)
        if (words_contain(people, *word))
            return true;
    return false;
}

bool value_may_be_name(const char *value) {
    return !isascii(*value) ||
           (isupper((unsigned char)*value) && (islower((unsigned char)value[1]) || !isascii(value[1])));
}

bool value_is_label(Arena *arena, const char *value) {
    return name_has_word(name_words(arena, value), labels);
}

bool value_is_period(Arena *arena, const char *value) {
    StringList words = name_words(arena, value);
    return words.count == 1 && words_contain(periods, words.items[0]);
}
