/* Lists whose items roadbook.yaml names by a selector. Nothing is inferred about them. */
#include "lib/language/selectors.h"
#include "lib/page/model/recognisers.h"
#include "lib/page/snapshot/selected.h"

static gboolean is_shown_item(const Node *node, const char *css) {
    return node_is_visible(node) && node_matches(node, css);
}

static void add_items(PageModel *model, Collection *list, const Node *holder, const char *css) {
    model->is_structure[holder->index] = TRUE;
    NODE_FOR_EACH_CHILD (child, holder) {
        if (is_shown_item(child, css))
            collection_add(list, place_new(child), (Support){BASIS_MARKUP});
        else
            add_items(model, list, child, css);
    }
}

/* The titles stay those that the table's own markup gives. */
static void add_titles(Collection *list, const Node *holder) {
    g_autoptr(GPtrArray) whole = place_new(holder);
    g_ptr_array_extend_and_steal(list->headers,
                                 place_find_outermost(whole, node_has_role, "columnheader"));
}

void named_recognise(PageModel *model, const Node *node) {
    for (const GList *entry = model->names; entry; entry = entry->next) {
        const Named *named = entry->data;
        if (!named->items || !node_matches(node, named->css))
            continue;
        Collection *list = model_add(model, FOUND_MARKED, (Support){BASIS_MARKUP}, node);
        list->named = named;
        add_titles(list, node);
        add_items(model, list, node, named->items);
        collection_settle(list);
    }
}
