#include "format/servers.h"

#include "format/keys.h"
#include "format/variables.h"

static const KeySet server_keys = {
    "a server",
    NULL,
    "server type id description environment roles customProperties config path location format delimiter encoding host "
    "port database schema catalog catalogUrl namespace project dataset account warehouse endpointUrl region regionName "
    "serviceName stagingDir workgroup stream topic driver storageAccount token http_path outputPortId dataProductId",
    NULL,
};

static const char *setting(Reader *reader, Server *server, const char *key) {
    return variables_fill_server(reader, yaml_get_text(server->node, key), &server->unresolved);
}

void server_add(Reader *reader, const char *name, Span span, const YamlNode *node) {
    static const char *const location_keys[] = {"path", "location", "database"};
    keys_check(reader, node, &server_keys);
    keys_expect(reader, node, "type", "the server");
    LIST_EACH (earlier, reader->contract->servers)
        if (text_equal(earlier->name, name))
            WARN(reader, "duplicate-name", span, "give each its own name",
                 "server \"%s\" is declared twice, first on line %u", name, earlier->span.line);
    Server server = {.name = name, .span = span, .node = node};
    const char *type = setting(reader, &server, "type");
    server.type = type ? text_lower(reader->arena, type) : "custom";
    for (size_t index = 0; !server.location && index < COUNT_OF(location_keys); index++)
        server.location = setting(reader, &server, location_keys[index]);
    server.format = setting(reader, &server, "format");
    server.delimiter = setting(reader, &server, "delimiter");
    server.encoding = setting(reader, &server, "encoding");
    server.schema = setting(reader, &server, "schema");
    LIST_PUSH(reader->arena, &reader->contract->servers, server);
}
