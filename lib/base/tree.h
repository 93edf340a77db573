/* YAML as a tree whose nodes know their place in the file. Every scalar is text. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/source.h"

#define TREE_MAX_DEPTH 32
/* What the aliases of one file may expand to, all together. */
#define TREE_MAX_ALIAS_BYTES (1L * 1024 * 1024)

typedef enum { TREE_NULL, TREE_TEXT, TREE_LIST, TREE_MAP } TreeKind;

typedef struct {
    TreeKind kind;
    const Source *source;
    Mark mark;
    char *text;       /* never NULL: as written for TREE_NULL, "" for a list or map */
    GPtrArray *items; /* Tree: a list's items or a map's values; never NULL */
    char *key;        /* of a map's value, else NULL */
    Mark key_mark;
    gboolean is_quoted; /* so YAML takes it for text, whatever it looks like */
} Tree;

/* Parses `yaml`, whose lines and columns are those of `source`. The source must outlive the tree.
 * A repeated key and a second document are errors; an empty file is TREE_NULL. */
Tree *tree_parse(const Source *source, const char *yaml, GError **error);
void tree_free(Tree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)

static inline Tree *tree_item(const Tree *tree, guint index) {
    return g_ptr_array_index(tree->items, index);
}

/* The value of `key`, in any letter case, or NULL. `map` may be NULL. */
Tree *tree_get(const Tree *map, const char *key);
/* Passes a map with none but the NULL-terminated `keys`, and NULL and TREE_NULL. */
gboolean tree_check_keys(const Tree *map, const char *const *keys, GError **error);

/* Each of these leaves `out` as it is if `node` is NULL or TREE_NULL, and otherwise replaces it. */
gboolean tree_read_text(const Tree *node, char **out, GError **error);
/* One text counts as a list of one. */
gboolean tree_read_texts(const Tree *node, GStrv *out, GError **error);
gboolean tree_read_flag(const Tree *node, gboolean *out, GError **error);
/* Like 500ms, 10s or 2m, up to an hour. A timeout cannot be zero. */
gboolean tree_read_duration(const Tree *node, gint64 *milliseconds, GError **error);
gboolean tree_read_timeout(const Tree *node, gint64 *milliseconds, GError **error);
/* Like 1280x720. */
gboolean tree_read_viewport(const Tree *node, int *width, int *height, GError **error);
/* Fails unless `map` has `version: 1`. */
gboolean tree_check_version(const Tree *map, GError **error);

/* Writes `object` as YAML under `version: 1`, atomically. Takes `object`. */
gboolean tree_save(cJSON *object, const char *path, GError **error);
