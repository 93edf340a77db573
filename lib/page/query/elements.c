/* Regions that a selector, a test id or a name in roadbook.yaml stands for. */
#include "lib/base/error.h"
#include "lib/page/query/meanings.h"
#include "lib/page/snapshot/selected.h"

const char *node_get_test_id(const Node *node) {
    static const char *const attributes[] = {"data-testid", "data-test-id", "data-test",
                                             "data-cy",     "data-qa",      NULL};
    for (const char *const *name = attributes; *name; name++)
        if (node_attribute(node, *name))
            return node_attribute(node, *name);
    return NULL;
}

static gboolean has_test_id(const Node *node, const char *id) {
    return g_strcmp0(node_get_test_id(node), id) == 0;
}

static gboolean is_worded(const Node *node) {
    return node_is_text(node) && node->flags & NODE_RENDERED;
}

/* An empty list or figure has no box, and is still there. */
static gboolean is_shown(const Node *node) {
    return node_is_present(node) || !node->parent ||
           (node->flags & NODE_RENDERED && node->box.width * node->box.height == 0 &&
            !node_find_below(node, is_worded) && node_is_visible(node->parent));
}

static GPtrArray *find_shown(const Place *scope, NodeTest test, const char *words) {
    GPtrArray *nodes = place_find_all(scope, test, words);
    for (guint i = nodes->len; i-- > 0;)
        if (!is_shown(nodes->pdata[i]))
            g_ptr_array_remove_index(nodes, i);
    return nodes;
}

GPtrArray *place_select(const Place *scope, const char *css, GError **error) {
    if (!snapshot_check_selector(place_node(scope, 0)->snapshot, css, error))
        return NULL;
    return find_shown(scope, node_matches, css);
}

static void add_named_list(GPtrArray *meanings, const Node *holder, const Named *named,
                           const Place *scope) {
    const GPtrArray *all = snapshot_get_collections(holder->snapshot);
    for (guint i = 0; i < all->len; i++) {
        const Collection *list = all->pdata[i];
        if (list->named != named || place_node(list->extent, 0) != holder)
            continue;
        Meaning *meaning = meanings_add(meanings, TRUTH_YES, list->extent, list->extent);
        meaning->collection = list;
        meaning->basis = g_strdup("a list, by its name in roadbook.yaml");
        return;
    }
    meanings_add(meanings, TRUTH_UNKNOWN, NULL, scope)->doubt =
        g_strdup("its element lies in a part of the page that is not drawn");
}

gboolean elements_read(GPtrArray *meanings, const Place *scope, const Region *region,
                       const char *text, GError **error) {
    const Named *named =
        region->kind == REGION_ELEMENT || region->kind == REGION_TEST_ID ? NULL : names_find(text);
    gboolean is_list = region->kind >= REGION_LIST;
    g_autoptr(GPtrArray) nodes = region->kind == REGION_TEST_ID
                                     ? find_shown(scope, has_test_id, text)
                                     : place_select(scope, named ? named->css : text, error);
    if (!nodes || (named && named->items &&
                   !snapshot_check_selector(place_node(scope, 0)->snapshot, named->items, error)))
        return FALSE;
    for (guint i = 0; i < nodes->len; i++) {
        guint wanted = region->ordinal == ORDINAL_LAST ? nodes->len : (guint)region->ordinal;
        g_autoptr(GPtrArray) place = place_new(nodes->pdata[i]);
        if (wanted && i + 1 != wanted)
            continue;
        if (named && is_list && named->items)
            add_named_list(meanings, nodes->pdata[i], named, scope);
        else if (is_list)
            lists_read(meanings, place, &(Region){.kind = region->kind}, NULL);
        else
            meanings_add(meanings, TRUTH_YES, place, scope);
    }
    if (meanings->len == 0)
        meanings_add(meanings, is_list ? TRUTH_UNKNOWN : TRUTH_NO, NULL, scope)->doubt =
            is_list ? g_strdup_printf("the selector of \"%s\" matches nothing", text) : NULL;
    return TRUE;
}
