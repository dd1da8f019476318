/* What the parts of the writer share. */
#ifndef ZOT_FLAT_WRITER_H
#define ZOT_FLAT_WRITER_H

#include "value.h"

/* A document being written in one syntax. Calls come in the order of the members here, with two
 * lists. Values are borrowed. */
typedef struct flat_page flat_page;
struct flat_page {
    void (*put_member)(flat_page *page, const char *key, json_t *value);
    void (*open_list)(flat_page *page, const char *key);
    void (*put_item)(flat_page *page, json_t *value);
    void (*close_list)(flat_page *page);
    void (*finish)(flat_page *page); /* and frees the page */
};

flat_page *flat_json_page(sty_ion *out);
flat_page *flat_yaml_page(sty_ion *out);

/* The classes that a document uses, each after its ancestors. A zeroed one is empty. */
typedef struct flat_catalogue {
    STY_VECTOR(struct flat_entry *) entries;
    sty_map by_class;
    sty_map plans;
} flat_catalogue;

/* False, with a report, if the shape disagrees with another of the same class. */
bool flat_catalogue_add(flat_catalogue *catalogue, const zot_plan *plan);
void flat_catalogue_put(const flat_catalogue *catalogue, flat_page *page);
void flat_catalogue_release(flat_catalogue *catalogue);

#endif
