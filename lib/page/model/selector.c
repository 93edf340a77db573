#include "lib/page/model/selector.h"

#include "lib/page/model/hints.h"
#include "lib/page/snapshot/selected.h"
#include "lib/page/snapshot/words.h"

#define MOST_STEPS 3
#define MOST_ELEMENTS 1000
/* A name with a digit is likely to be made anew by each build, or for each record. */
#define LASTING_NAME "^[a-z][a-z_-]*$"

/* `li`, `li.task` or `#tasks` */
typedef struct {
    const char *tag, *class, *id;
} Step;

/* From the element up through its parents. */
typedef struct {
    Step steps[MOST_STEPS];
    guint count;
} Selector;

static gboolean step_fits(Step step, const Node *node) {
    if (!node || node_is_text(node))
        return FALSE;
    const char *classes = node_attribute(node, "class");
    return step.id ? g_strcmp0(node_attribute(node, "id"), step.id) == 0
                   : g_str_equal(node->tag, step.tag) &&
                         (!step.class || (classes && word_is_among(step.class, classes)));
}

static GPtrArray *find_matches(const Snapshot *snapshot, const Selector *selector) {
    GPtrArray *matches = g_ptr_array_new();
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(snapshot, i);
        guint fitting = 0;
        for (const Node *at = node;
             fitting < selector->count && step_fits(selector->steps[fitting], at); at = at->parent)
            fitting++;
        if (fitting == selector->count && node->flags & (NODE_RENDERED | NODE_FRONTED))
            g_ptr_array_add(matches, (gpointer)node);
    }
    return matches;
}

static Region *region_of(const Snapshot *snapshot, const Selector *selector, GPtrArray *matches) {
    g_autoptr(GString) css = g_string_new(NULL);
    for (guint i = selector->count; i-- > 0;) {
        Step step = selector->steps[i];
        g_string_append_printf(css, "%s%s%s%s", step.id ? "#" : step.tag, step.class ? "." : "",
                               step.id      ? step.id
                               : step.class ? step.class
                                            : "",
                               i ? " > " : "");
    }
    snapshot_add_selector(snapshot, css->str, matches);
    Region *region = g_new0(Region, 1);
    *region = (Region){REGION_ELEMENT, value_new_literal(css->str)};
    return region;
}

/* The Steps that fit the node, the most telling first. Their names are interned. */
static GArray *list_steps(const Node *node) {
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
    const char *id = node_attribute(node, "id"), *classes = node_attribute(node, "class");
    if (words_match(LASTING_NAME, id))
        g_array_append_val(steps, ((Step){.id = id}));
    g_auto(GStrv) names = g_strsplit(classes ? classes : "", " ", -1);
    for (char **name = names; *name && steps->len < 4; name++)
        if (words_match(LASTING_NAME, *name))
            g_array_append_val(steps, ((Step){node->tag, g_intern_string(*name)}));
    g_array_append_val(steps, ((Step){node->tag}));
    return steps;
}

/* CSS does not reach across the edge of a shadow root or a frame, where the snapshot does. */
static gboolean is_true_parent(const Node *parent) {
    return parent && !strchr(parent->tag, '-') && !node_has_tag(parent, "slot iframe html");
}

/* Nobody can tell what "div > div" stands for. */
static gboolean is_telling(const Selector *selector) {
    gboolean tells = word_is_among(selector->steps[0].tag, "li tr article dd");
    for (guint i = 0; i < selector->count; i++)
        tells |= selector->steps[i].id || selector->steps[i].class;
    return tells;
}

typedef struct {
    const GPtrArray *nodes;
    gboolean must_tell;
    Selector best;
    GPtrArray *matches; /* of `best`: the fewest that include all the nodes */
} Search;

static void try_steps(Search *search, Selector selector, const Node *node, guint length) {
    g_autoptr(GArray) steps = list_steps(node);
    guint at = selector.count++;
    for (guint i = 0; i < steps->len; i++) {
        selector.steps[at] = g_array_index(steps, Step, i);
        if (selector.count < length) {
            if (is_true_parent(node->parent) && !selector.steps[at].id)
                try_steps(search, selector, node->parent, length);
            continue;
        }
        if (search->must_tell && !is_telling(&selector))
            continue;
        g_autoptr(GPtrArray) matches = find_matches(node->snapshot, &selector);
        gboolean has_all = !search->matches || matches->len < search->matches->len;
        for (guint k = 0; has_all && k < search->nodes->len; k++)
            has_all = g_ptr_array_find(matches, search->nodes->pdata[k], NULL);
        if (has_all) {
            g_clear_pointer(&search->matches, g_ptr_array_unref);
            *search =
                (Search){search->nodes, search->must_tell, selector, g_steal_pointer(&matches)};
        }
    }
}

static Region *find_region(const GPtrArray *nodes, gboolean must_tell) {
    const Node *first = nodes->len && nodes->len <= MOST_ELEMENTS ? place_node(nodes, 0) : NULL;
    if (!first || node_is_text(first) || node_has_tag(first, "html body"))
        return NULL;
    Search search = {nodes, must_tell};
    for (guint length = 1;
         length <= MOST_STEPS && !(search.matches && search.matches->len == nodes->len); length++)
        try_steps(&search, (Selector){0}, first, length);
    g_autoptr(GPtrArray) matches = search.matches;
    if (!matches || (matches->len > nodes->len && nodes->len > 1))
        return NULL;
    Region *region = region_of(first->snapshot, &search.best, matches);
    for (guint i = 0; matches->len > nodes->len && i < matches->len && !region->ordinal; i++)
        region->ordinal = matches->pdata[i] == first ? (int)i + 1 : 0;
    return region;
}

Region *region_for_elements(const GPtrArray *nodes) {
    g_autoptr(Region) region = find_region(nodes, TRUE);
    return region && !region->ordinal ? g_steal_pointer(&region) : NULL;
}

Region *region_for_element(const Node *node) {
    g_autoptr(GPtrArray) alone = place_new(node && node_is_text(node) ? node->parent : node);
    Region *region = find_region(alone, TRUE);
    return region ? region : find_region(alone, FALSE);
}

Region *region_for_state_class(const Node *node, const char *hint) {
    const Node *shell = node_shell(node);
    for (guint i = shell->parent ? shell->parent->index : 0;
         shell->parent && i < shell->parent->end; i++) {
        const Node *wearer = snapshot_node(node->snapshot, i);
        g_autoptr(GArray) steps = hint_in_state(hint, wearer) ? list_steps(wearer) : NULL;
        for (guint k = 0; steps && k < steps->len; k++) {
            Selector selector = {{g_array_index(steps, Step, k)}, 1};
            Node with_one = {.attributes =
                                 (const char *[]){"class", selector.steps[0].class, NULL}};
            if (!selector.steps[0].class || !hint_in_state(hint, &with_one))
                continue;
            g_autoptr(GPtrArray) matches = find_matches(node->snapshot, &selector);
            return region_of(node->snapshot, &selector, matches);
        }
    }
    return NULL;
}
