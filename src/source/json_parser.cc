#include "source/json_parser.h"

// Without this, simdjson checks its callers on every step, and aborts on some broken input.
#define NDEBUG 1
#include <simdjson.h>

#include <charconv>
#include <cstring>
#include <new>
#include <vector>

namespace ondemand = simdjson::ondemand;

static_assert(JSON_PADDING >= simdjson::SIMDJSON_PADDING);

struct JsonParser {
    ondemand::parser parser;
    std::vector<JsonMember> members;
    bool has_escapes = false;
};

namespace {

const char *trim_end(const char *end) {
    while (static_cast<unsigned char>(end[-1]) <= ' ' &&
           (end[-1] == ' ' || end[-1] == '\n' || end[-1] == '\r' || end[-1] == '\t'))
        end--;
    return end;
}

JsonFault fault_of(simdjson::error_code code) {
    if (code == simdjson::UNCLOSED_STRING || code == simdjson::UNESCAPED_CHARS || code == simdjson::STRING_ERROR)
        return JSON_BAD_STRING;
    return code == simdjson::MEMALLOC ? JSON_NO_MEMORY : JSON_INVALID;
}

JsonFault read_container(JsonParser &parser, ondemand::value &value, JsonMember &member, int depth);

simdjson_inline JsonFault read_value(JsonParser &parser, ondemand::value &value, JsonMember &member, int depth) {
    std::string_view token = value.raw_json_token();
    member.text = token.data();
    member.rewritten = false;
    if (*member.text == '{' || *member.text == '[')
        return read_container(parser, value, member, depth + 1);
    token = {token.data(), static_cast<size_t>(trim_end(token.data() + token.size()) - token.data())};
    if (*member.text == '"') {
        member.kind = JSON_STRING;
        token = {token.data() + 1, token.size() - 2};
        member.rewritten = parser.has_escapes && token.find('\\') != std::string_view::npos;
        // A string that is merely skipped is taken for a key if a colon follows it.
        if (member.rewritten ? value.get_string().get(token) : value.get_raw_json_string().error())
            return JSON_BAD_STRING;
    } else if (token == "null") {
        member.kind = JSON_NULL;
    } else if (token == "true" || token == "false") {
        member.kind = JSON_BOOLEAN;
    } else if (json_number_end(token.data()) == token.data() + token.size()) {
        member.kind = JSON_NUMBER;
    } else {
        return std::strchr(",:]}", *member.text) ? JSON_INVALID : JSON_BAD_WORD;
    }
    member.text = token.data();
    member.length = static_cast<uint32_t>(token.size());
    return JSON_SOUND;
}

simdjson_inline JsonFault read_key(JsonParser &parser, ondemand::field &field, JsonMember &member) {
    const char *start = field.key().raw(), *colon = trim_end(field.value().raw_json_token().data()) - 1;
    std::string_view key(start, static_cast<size_t>(trim_end(colon) - 1 - start));
    if (parser.has_escapes && key.find('\\') != std::string_view::npos && field.unescaped_key().get(key))
        return JSON_BAD_STRING;
    member.key = key.data();
    member.key_length = static_cast<uint32_t>(key.size());
    return JSON_SOUND;
}

simdjson_inline JsonFault read_member(JsonParser &parser, simdjson::simdjson_result<ondemand::field> &&result,
                                      JsonMember &member, int depth) {
    ondemand::field field;
    if (std::move(result).get(field))
        return JSON_INVALID;
    JsonFault fault = read_key(parser, field, member);
    return fault ? fault : read_value(parser, field.value(), member, depth);
}

simdjson_inline JsonFault read_member(JsonParser &parser, simdjson::simdjson_result<ondemand::value> &&result,
                                      JsonMember &member, int depth) {
    if (result.error())
        return JSON_INVALID;
    ondemand::value value = result.value_unsafe();
    return read_value(parser, value, member, depth);
}

// Visits every member, since simdjson does not check what it skips. Only the outermost are kept.
template <typename Container>
simdjson_inline JsonFault read_members(JsonParser &parser, simdjson::simdjson_result<Container> &&result, int depth) {
    Container container;
    if (std::move(result).get(container))
        return JSON_INVALID;
    JsonMember passed{};
    for (auto &&item : container) {
        if (!depth)
            parser.members.emplace_back();
        if (JsonFault fault = read_member(parser, std::move(item), depth ? passed : parser.members.back(), depth))
            return fault;
    }
    return JSON_SOUND;
}

JsonFault read_container(JsonParser &parser, ondemand::value &value, JsonMember &member, int depth) {
    if (depth >= JSON_DEEPEST)
        return JSON_TOO_DEEP;
    member.kind = *member.text == '{' ? JSON_OBJECT : JSON_ARRAY;
    JsonFault fault = member.kind == JSON_OBJECT ? read_members(parser, value.get_object(), depth)
                                                 : read_members(parser, value.get_array(), depth);
    const char *next = nullptr;
    if (fault || value.current_location().get(next))
        return fault ? fault : JSON_INVALID;
    member.length = static_cast<uint32_t>(trim_end(next) - member.text);
    return JSON_SOUND;
}

JsonFault read_document(JsonParser &parser, JsonKind kind, const char *text, size_t length) {
    ondemand::document document;
    ondemand::json_type type{};
    if (auto code = parser.parser.iterate(text, length, length + JSON_PADDING).get(document))
        return code == simdjson::EMPTY ? JSON_EMPTY : fault_of(code);
    if (document.type().get(type))
        return JSON_INVALID;
    if (type != (kind == JSON_OBJECT ? ondemand::json_type::object : ondemand::json_type::array))
        return JSON_OTHER_KIND;
    JsonFault fault = kind == JSON_OBJECT ? read_members(parser, document.get_object(), 0)
                                          : read_members(parser, document.get_array(), 0);
    return fault || document.current_location().error() == simdjson::OUT_OF_BOUNDS ? fault : JSON_TRAILING_TEXT;
}

} // namespace

JsonParser *json_parser_new(void) {
    return new (std::nothrow) JsonParser;
}

void json_parser_free(JsonParser *parser) {
    delete parser;
}

JsonFault json_parse(JsonMembers *out, JsonParser *parser, JsonKind kind, const char *text, size_t length) {
    parser->members.clear();
    parser->has_escapes = std::memchr(text, '\\', length) != nullptr;
    try {
        JsonFault fault = read_document(*parser, kind, text, length);
        *out = {parser->members.data(), fault ? 0 : parser->members.size()};
        return fault;
    } catch (const std::bad_alloc &) {
        return JSON_NO_MEMORY;
    }
}

void text_to_double(double *out, const char *text, size_t length) {
    std::from_chars(text, text + length, *out);
}

bool utf8_is_valid(const char *text, size_t length) {
    return simdjson::validate_utf8(text, length);
}
