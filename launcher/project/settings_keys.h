/* The keys of roadbook.yaml, and how the value of each is read. */
#pragma once

#include "launcher/project/settings.h"
#include "launcher/project/variables.h"

#define ADDRESS_HINT "write it like http://localhost:3000"
#define URI_FLAGS (G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED)
#define SETTINGS_MOST_KEYS 64

/* Reads `node`, which is not TREE_NULL, into a field of the Settings. */
typedef gboolean (*Reader)(const Tree *node, void *field, GError **error);

typedef struct {
    const char *group; /* the key that it stands under, or NULL */
    const char *name;
    Reader read;
    gsize offset;
    Secrecy secrecy;
} Key;

/* Ends with a key that has no name. */
extern const Key settings_keys[];

gboolean address_is_relative(const char *address);
/* NULL unless `address` is http(s) with a host. */
GUri *web_address_parse(const char *address);
gboolean settings_read_base_url(const Tree *node, void *field, GError **error);
