/* The CSS selectors that this process has read, in sentences and under `names` in roadbook.yaml.
 * Every snapshot is asked for all of them, so that what they match is of the same moment. */
#pragma once

#include "lib/base/json.h"

typedef struct {
    char *css;
    char *items; /* of a list; may be NULL */
} Named;

/* Whether brackets, strings and combinators are in order. Only a browser knows the rest. */
gboolean selector_is_well_formed(const char *css);
void selectors_add(const char *css);
/* An array of strings. */
cJSON *selectors_export(void);

/* `names` maps each name to {"css", "items"}; it may be NULL. */
void names_import(const cJSON *names);
/* Lent; NULL unless it is a name, in any letter case. `name` may be NULL. */
const Named *names_find(const char *name);
/* Every Named; the list is the caller's. */
GList *names_list(void);
