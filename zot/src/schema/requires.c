/* The dialects that a schema builds on. One that is not loaded is sought as NAME.yaml, and never as
 * code. */
#include "schema.h"

#include <sty/spelling.h>
#include <unistd.h>

static const char *find_in(zot_schema *schema, const char *folder, size_t size, const char *name)
{
    static const char *const extensions[] = {"yaml", "yml"};
    const char *slash = size > 0 && folder[size - 1] != '/' ? "/" : "";
    for (size_t i = 0; i < STY_COUNT(extensions); i++) {
        const char *path = zot_schema_keep(
            schema, sty_format("%.*s%s%s.%s", (int)size, folder, slash, name, extensions[i]));
        if (access(path, F_OK) == 0)
            return path;
    }
    return NULL;
}

static const char *find_schema(zot_schema *schema, const char *name)
{
    const char *own = schema->document.path, *slash = strrchr(own, '/');
    const char *path = find_in(schema, own, slash ? (size_t)(slash + 1 - own) : 0, name);
    for (const char *rest = schema->folders; !path && rest && *rest;) {
        size_t size = strcspn(rest, ":");
        path = size > 0 ? find_in(schema, rest, size, name) : NULL;
        rest += size + (rest[size] != '\0');
    }
    return path;
}

static bool require(zot_schema *schema, const yaml_node_t *node, const zot_dialect **dialect)
{
    zot_document *document = &schema->document;
    sty_guess guess = {.wanted = ""};
    if (!zot_node_name(document, node, &guess.wanted))
        return false;
    *dialect = zot_find_dialect(schema->context, guess.wanted);
    if (*dialect)
        return true;
    for (const zot_schema *waiting = schema; waiting; waiting = waiting->waiting)
        if (waiting->dialect->name == guess.wanted)
            return zot_node_error(document, node, "dialect '%s' requires itself", guess.wanted);
    const char *path = find_schema(schema, guess.wanted);
    if (path) {
        *dialect = zot_schema_load(schema->context, path, schema->folders, schema);
        return *dialect && (strcmp((*dialect)->name, guess.wanted) == 0 ||
                            zot_node_error(document, node, "%s holds dialect '%s', not '%s'", path,
                                           (*dialect)->name, guess.wanted));
    }
    for (size_t i = 0; i < schema->context->dialects.count; i++)
        sty_guess_consider(&guess, schema->context->dialects.items[i]->name);
    return zot_node_error(document, node, "dialect '%s' is not loaded%s", guess.wanted,
                          guess.best ? sty_guess_hint(&guess) : ", and its schema was not found");
}

bool zot_schema_requirements(zot_schema *schema, const yaml_node_t *node, const yaml_node_t *base)
{
    size_t count;
    if (!zot_node_sequence(&schema->document, node, &count))
        return false;
    const zot_dialect **list = zot_schema_allocate(schema, count + 2, sizeof(const zot_dialect *));
    schema->dialect->required = list;
    if (base && !require(schema, base, &schema->dialect->base))
        return false;
    size_t used = 0;
    if (base)
        list[used++] = schema->dialect->base;
    for (size_t i = 0; i < count; i++) {
        const zot_dialect *dialect = NULL;
        if (!require(schema, zot_node_item(&schema->document, node, i), &dialect))
            return false;
        size_t at = 0;
        while (at < used && list[at] != dialect)
            at++;
        list[at] = dialect;
        used += at == used;
    }
    return true;
}
