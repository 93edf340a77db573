#include "lib/page/query/find.h"

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/language/sentence.h"
#include "lib/page/model/hints.h"
#include "lib/page/query/nearness.h"
#include "lib/page/query/region.h"
#include "lib/page/snapshot/selected.h"
#include "lib/page/snapshot/words.h"

#define CANDIDATES_LISTED 5
#define UNLIKE 50 /* percent of a name's letters */

typedef struct {
    const Snapshot *snapshot;
    const Target *target;
    Use use;
    gboolean hidden;
    char *folded, *name; /* NULL if the target has no name */
} Search;

Use use_of_action(ActionKind kind) {
    switch (kind) {
    case ACTION_TYPE:
    case ACTION_CLEAR:
        return USE_TYPE;
    case ACTION_TICK:
    case ACTION_UNTICK:
        return USE_TICK;
    case ACTION_CHOOSE:
        return USE_CHOOSE;
    case ACTION_UPLOAD:
        return USE_UPLOAD;
    default:
        return USE_CLICK;
    }
}

gboolean node_can(const Node *node, Use use) {
    switch (use) {
    case USE_TYPE:
        return (node->flags & NODE_EDITABLE) != 0;
    case USE_TICK:
        return node_is_tickable(node);
    case USE_CHOOSE:
        return node_opens_choices(node) || node->flags & NODE_EDITABLE;
    case USE_UPLOAD:
        return node_has_tag(node, "input") && word_is_among(node_attribute(node, "type"), "file");
    default:
        return (node->flags & (NODE_CLICKABLE | NODE_EDITABLE)) != 0;
    }
}

static gboolean is_present(const Node *node) {
    if (node_has_tag(node, "option"))
        return node_is_visible(node->parent) || node_is_visible(node->parent->parent);
    return node_is_present(node);
}

/* Editors keep their real input out of sight, inside the box that shows the text. */
static gboolean is_editor_input(const Node *node) {
    return node_has_tag(node, "textarea") && node->flags & NODE_RENDERED && node->parent->parent &&
           node_is_visible(node->parent->parent) &&
           hint_in_classes("editor-class", node->parent->parent);
}

static gboolean is_candidate(const Search *search, const Node *node) {
    gboolean is_page = node_has_tag(node, "body") && !(node->flags & NODE_EDITABLE);
    if (!node->parent || is_page || !node_is_of_kind(node, search->target->kind))
        return FALSE;
    if (node_has_tag(node, "option") && search->use != USE_READ && !node_is_visible(node))
        return FALSE;
    gboolean present = is_present(node) || (search->use == USE_TYPE && is_editor_input(node));
    if (present == search->hidden || (search->target->focused && !(node->flags & NODE_FOCUSED)))
        return FALSE;
    if (search->use == USE_TYPE || search->use == USE_TICK)
        return node_can(node, search->use);
    return !node_is_text(node) || (search->name && !search->target->kind);
}

static gboolean shows_name(const Search *search, const Node *node) {
    if (search->hidden && node_is_text(node))
        return name_is(node->text, search->name);
    if (!node_stands_alone(node) ||
        node->text_end - node->text_start > 4 * strlen(search->name) + 80)
        return FALSE;
    g_autofree char *text = node_text(node);
    return name_is(text, search->name);
}

static gboolean leads_away(const Node *node) {
    return node_has_tag(node, "a") && !node_opens_choices(node) && node_link_address(node);
}

/* How well it fits; 0 if not at all. A control that can take the action beats plain text. */
static int rank(const Search *search, const Node *node) {
    gboolean can = node_can(node, search->use);
    if (search->use == USE_CHOOSE && node_closest(node, leads_away))
        return 0;
    if (!search->name)
        return can ? 2 : search->target->kind != KIND_ANY;
    gboolean is_control = can || node->flags & NODE_CLICKABLE || search->target->kind;
    if (!is_control) {
        gboolean titled = *node->name && !node_has_text(node) && name_is(node->name, search->name);
        return (titled || shows_name(search, node)) &&
               !(search->use == USE_CHOOSE && node_find_below(node, leads_away));
    }
    Naming naming = node_naming(node, search->folded, search->name);
    /* A click on the words beside a checkbox means those words. */
    gboolean is_beside = naming == NAMED_NEARLY && search->use == USE_CLICK &&
                         !search->target->kind &&
                         (node_is_tickable(node) || node->flags & NODE_EDITABLE);
    if (naming == NAMED_OTHERWISE || is_beside)
        return 0;
    gboolean suits = can && !(search->use == USE_CLICK && node->flags & NODE_EDITABLE);
    if (search->use == USE_CHOOSE)
        suits = node_opens_choices(node);
    gboolean is_native = node_has_tag(node, "select") && search->use == USE_CHOOSE;
    return (can ? 20 : 2) + 4 * (int)naming + 2 * suits + is_native;
}

/* Nested matches are one element: the true control, else the innermost. */
static void add_match(GPtrArray *matches, const Node *node) {
    const Node *last = matches->len ? matches->pdata[matches->len - 1] : NULL;
    if (last && node_contains(last, node)) {
        if (!node_is_text(node) && (node_is_control(node) || !node_is_control(last)))
            matches->pdata[matches->len - 1] = (gpointer)node;
        return;
    }
    g_ptr_array_add(matches, (gpointer)(node_is_text(node) ? node->parent : node));
}

static GPtrArray *find_best(const Search *search, const Place *place) {
    GPtrArray *matches = g_ptr_array_new();
    int best = 1;
    for (guint p = 0; p < place->len; p++) {
        const Node *root = place->pdata[p];
        for (guint i = root->index; i < root->end; i++) {
            const Node *node = snapshot_node(search->snapshot, i);
            int own = is_candidate(search, node) ? rank(search, node) : 0;
            if (own > best)
                g_ptr_array_set_size(matches, 0);
            if (own >= best)
                add_match(matches, node);
            best = MAX(best, own);
        }
    }
    return matches;
}

/* Keeps, for each place that shows the words, the match nearest to it. */
static gboolean keep_nearest(const Search *search, const Place *place, const char *words,
                             GPtrArray *matches, GError **error) {
    g_autofree char *folded = text_fold(words);
    g_autofree char *name = name_normalize(words);
    Search beside = {search->snapshot, &(Target){0}, USE_READ, FALSE, folded, name};
    g_autoptr(GPtrArray) marks = find_best(&beside, place);
    for (guint i = 0, whole = marks->len; !whole && i < place->len; i++)
        node_add_texts_with(place->pdata[i], folded, marks);
    if (marks->len == 0)
        return rb_fail(error, RB_ERROR_MISSING, "\"%s\" is not on the page", words);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (guint m = 0; m < marks->len; m++) {
        g_autoptr(GPtrArray) near = nodes_next_to(marks->pdata[m], matches);
        for (guint i = 0; i < near->len; i++)
            if (!g_ptr_array_find(kept, near->pdata[i], NULL))
                g_ptr_array_add(kept, near->pdata[i]);
    }
    g_ptr_array_set_size(matches, 0);
    g_ptr_array_extend(matches, kept, NULL, NULL);
    return TRUE;
}

/* Behind a modal dialog nothing can be used, and links to one address are one way. */
static void settle_ties(const Search *search, GPtrArray *matches) {
    const Node *dialog = snapshot_find_dialog(search->snapshot);
    guint inside = 0;
    for (guint i = 0; dialog && i < matches->len; i++)
        inside += node_contains(dialog, matches->pdata[i]);
    for (guint i = matches->len; inside > 0 && i-- > 0;)
        if (!node_contains(dialog, matches->pdata[i]))
            g_ptr_array_remove_index(matches, i);
    const char *address = node_link_address(matches->pdata[0]);
    gboolean same = address != NULL;
    for (guint i = 1; same && i < matches->len; i++)
        same = g_strcmp0(node_attribute(matches->pdata[i], "href"), address) == 0 &&
               node_find_row(matches->pdata[i]) == NULL;
    if (same)
        g_ptr_array_set_size(matches, 1);
}

static gboolean has_row_index(const Node *node) {
    return node_attribute(node, "aria-rowindex") != NULL;
}

static int compare_row_indexes(gconstpointer a, gconstpointer b) {
    const Node *one = node_closest(*(const Node *const *)a, has_row_index);
    const Node *other = node_closest(*(const Node *const *)b, has_row_index);
    gint64 lead = g_ascii_strtoll(node_attribute(one, "aria-rowindex"), NULL, 10) -
                  g_ascii_strtoll(node_attribute(other, "aria-rowindex"), NULL, 10);
    return (lead > 0) - (lead < 0);
}

/* A grid that moves its rows by style states their order in the document by number. */
static void follow_declared_rows(GPtrArray *matches) {
    for (guint i = 0; i < matches->len; i++)
        if (!node_closest(matches->pdata[i], has_row_index) ||
            node_closest(matches->pdata[i], node_is_table) !=
                node_closest(matches->pdata[0], node_is_table))
            return;
    g_ptr_array_sort(matches, compare_row_indexes);
}

static GPtrArray *find_in_place(const Search *asked, const Place *place, GHashTable *values,
                                GError **error) {
    const Target *target = asked->target;
    g_autofree char *text = target->name ? value_resolve(target->name, values, error) : NULL;
    if (target->name && !text)
        return NULL;
    g_autofree char *folded = text ? text_fold(text) : NULL;
    g_autofree char *name = text ? name_normalize(text) : NULL;
    const Search *search =
        &(Search){asked->snapshot, target, asked->use, asked->hidden, folded, name};
    if (target->css)
        return place_select(place, target->css, error);
    const Named *named = search->hidden ? NULL : names_find(text);
    if (!name && !target->kind && (search->use == USE_READ || search->use == USE_CLICK))
        return place_new(search->hidden ? NULL : place->pdata[0]);
    g_autoptr(GPtrArray) matches =
        named ? place_select(place, named->css, error) : find_best(search, place);
    if (!matches)
        return NULL;
    for (guint i = matches->len; target->region && target->region->kind == REGION_ROW && i-- > 0;)
        if (node_is_in_other_row(matches->pdata[i], place->pdata[0]))
            g_ptr_array_remove_index(matches, i);
    g_autofree char *beside =
        target->next_to ? value_resolve(target->next_to, values, error) : NULL;
    if (target->next_to && !(beside && keep_nearest(search, place, beside, matches, error)))
        return NULL;
    if (target->ordinal) {
        follow_declared_rows(matches);
        guint index =
            target->ordinal == ORDINAL_LAST ? matches->len - 1 : (guint)target->ordinal - 1;
        return place_new(index < matches->len ? matches->pdata[index] : NULL);
    }
    if (matches->len > 1 && search->use != USE_READ)
        settle_ties(search, matches);
    return g_steal_pointer(&matches);
}

static GPtrArray *find_matches(const Search *search, GHashTable *values, GError **error) {
    g_autoptr(GPtrArray) place =
        region_find_place(search->snapshot, search->target->region, values, error);
    return place ? find_in_place(search, place, values, error) : NULL;
}

GPtrArray *target_find_all_in(const Place *place, const Target *target, Use use, GHashTable *values,
                              GError **error) {
    return find_in_place(&(Search){place_node(place, 0)->snapshot, target, use}, place, values,
                         error);
}

GPtrArray *target_find_all(const Snapshot *snapshot, const Target *target, Use use,
                           GHashTable *values, GError **error) {
    return find_matches(&(Search){snapshot, target, use}, values, error);
}

static char *describe_some(const Snapshot *snapshot, const GPtrArray *nodes) {
    GString *listed = g_string_new(NULL);
    for (guint i = 0; i < MIN(nodes->len, CANDIDATES_LISTED); i++) {
        g_autofree char *one = node_describe(snapshot, nodes->pdata[i]);
        g_string_append_printf(listed, "%s%s", i ? "; " : "", one);
    }
    return g_string_free(listed, FALSE);
}

static int compare_distances(gconstpointer a, gconstpointer b, gpointer distances) {
    return GPOINTER_TO_INT(g_hash_table_lookup(distances, *(gpointer *)a)) -
           GPOINTER_TO_INT(g_hash_table_lookup(distances, *(gpointer *)b));
}

static char *describe_nearest(const Search *search, GHashTable *values) {
    const Target *target = search->target;
    g_autofree char *text = target->name ? value_resolve(target->name, values, NULL) : NULL;
    g_autofree char *brief = text_shorten(text ? text : "", 60);
    g_autofree char *wanted = name_normalize(brief);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) distances = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < search->snapshot->nodes->len && nodes->len < 2000; i++) {
        const Node *node = snapshot_node(search->snapshot, i);
        if (!is_present(node) || !node_can(node, search->use) || node_has_tag(node, "option"))
            continue;
        g_autofree char *label = node_label(node);
        g_autofree char *start = text_shorten(label, 60);
        g_autofree char *own = name_normalize(start);
        guint longer = (guint)MAX(g_utf8_strlen(own, -1), g_utf8_strlen(wanted, -1)) + 1;
        if (!g_hash_table_add(names, g_strdup(own)))
            continue;
        gboolean overlaps = strstr(own, wanted) || (*own && strstr(wanted, own));
        guint distance = overlaps ? 0 : 100 * text_edit_distance(own, wanted) / longer;
        /* Between unlike names, letters in common say less than what the control is for. */
        distance = MIN(distance, UNLIKE) + (node_closest(node, node_is_chrome) ? 2 : 0) +
                   (search->use == USE_CLICK && !node_has_role(node, "button")) +
                   (node_is_of_kind(node, target->kind) ? 0 : 4);
        g_hash_table_insert(distances, (gpointer)node, GUINT_TO_POINTER(distance));
        g_ptr_array_add(nodes, (gpointer)node);
    }
    g_ptr_array_sort_with_data(nodes, compare_distances, distances);
    return describe_some(search->snapshot, nodes);
}

static const Node *find_one(const Search *search, GHashTable *values, GError **error) {
    g_autoptr(GPtrArray) matches = find_matches(search, values, error);
    if (!matches || matches->len == 1 || !error)
        return matches && matches->len == 1 ? matches->pdata[0] : NULL;
    g_autofree char *name = target_format(search->target, LANGUAGE_ENGLISH);
    g_autofree char *listed =
        matches->len ? describe_some(search->snapshot, matches) : describe_nearest(search, values);
    if (matches->len)
        rb_fail(error, RB_ERROR_AMBIGUOUS,
                "%s fits %u elements equally: %s; say which, with a role, a region, `next to` or "
                "`the first`",
                name, matches->len, listed);
    else
        rb_fail(error, RB_ERROR_MISSING, "%s is not on the page%s%s", name,
                *listed ? "; the nearest are " : "", listed);
    return NULL;
}

const Node *target_find(const Snapshot *snapshot, const Target *target, Use use, GHashTable *values,
                        GError **error) {
    return find_one(&(Search){snapshot, target, use}, values, error);
}

const Node *target_find_hidden(const Snapshot *snapshot, const Target *target, Use use,
                               GHashTable *values, GError **error) {
    return find_one(&(Search){snapshot, target, use, TRUE}, values, error);
}

gboolean target_fits(const Snapshot *snapshot, const Target *target, const Node *node,
                     gboolean partly, GHashTable *values) {
    if (!node || (!partly && !node_is_of_kind(node, target->kind)))
        return FALSE;
    g_autofree char *text = target->name ? value_resolve(target->name, values, NULL) : NULL;
    g_autofree char *name = text ? name_normalize(text) : NULL;
    const char *css = names_find(text) ? names_find(text)->css : target->css;
    gboolean is_selected = FALSE;
    for (const Node *own = node; css && own; own = partly ? own->parent : NULL)
        is_selected |= node_matches(own, css);
    if (!is_selected &&
        (name ? !node_naming(node, name, name) && !(partly && node_is_partly_named(node, name))
              : !node_is_of_kind(node, target->kind)))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    g_autoptr(GPtrArray) meanings = region_read(snapshot, target->region, values, &failure);
    for (guint i = 0; meanings && i < meanings->len; i++) {
        const Meaning *meaning = meanings->pdata[i];
        const Place *widest = meaning->most ? meaning->most : meaning->least;
        const Place *may_hold = widest || meaning->truth == TRUTH_NO ? widest : meaning->scope;
        const Place *place = partly ? may_hold : meaning->least;
        if (place && place_contains(place, node))
            return TRUE;
    }
    /* A guard must not be lifted by a region that cannot be told. */
    return partly && g_error_matches(failure, RB_ERROR, RB_ERROR_AMBIGUOUS);
}
