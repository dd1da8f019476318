/* The hash of all that generated code builds into its users: offsets, kinds, numbers and the
 * parameters of constructors. Documentation and defaults are left out. */
#include "schema.h"

#include <xxhash.h>

static void put_class(sty_ion *out, const zot_class *cls)
{
    sty_print(out, "\n%s %s %u %d", cls->tag, cls->c_name, cls->id,
              zot_class_has_property(cls, "behaves_as_base"));
    for (unsigned i = cls->parent ? cls->parent->field_count : 0; i < cls->field_count; i++) {
        const zot_field *field = &cls->fields[i];
        sty_print(out, "\n %s %u %u %d%d%d%d%d", field->name, field->offset, field->kind,
                  field->is_list, field->is_optional, field->is_required, field->is_big,
                  field->is_deferred);
        for (const char *const *value = field->values; value && *value; value++)
            sty_print(out, " %s", *value);
    }
}

uint64_t zot_hash_layouts(const zot_dialect *dialect)
{
    sty_ion text = {0};
    for (const zot_dialect *const *required = dialect->required; *required; required++)
        sty_print(&text, "%llx ", (unsigned long long)(*required)->layout_hash);
    for (const zot_class *const *cls = dialect->classes; *cls; cls++)
        put_class(&text, *cls);
    uint64_t hash = XXH3_64bits(text.bytes, text.size);
    sty_ion_release(&text);
    return hash;
}
