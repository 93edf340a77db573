/* Which of a page's collections `the list` or `the table` may mean. */
#include "lib/base/text.h"
#include "lib/language/names.h"
#include "lib/page/model/hints.h"
#include "lib/page/model/pager.h"
#include "lib/page/model/widget.h"
#include "lib/page/query/meanings.h"
#include "lib/page/snapshot/words.h"

#define LINKS_SAMPLED 20

/* A minor list is meant only where the scope has no major one. */
typedef enum { NOT_CONTENT, AT_MARGIN, MINOR, MAJOR } Standing;

static const Node *first_node(const Collection *collection) {
    return place_node(collection->extent, 0);
}

static gboolean has_only_links(const Collection *collection) {
    for (guint i = 0; i < MIN(collection->records->len, LINKS_SAMPLED); i++)
        if (!node_is_mere_control(collection_record(collection, i)->parts->pdata[0]))
            return FALSE;
    return collection->records->len > 0 && collection->headers->len == 0;
}

static gboolean is_one_line(const Collection *collection) {
    guint count = collection->records->len;
    return count > 1 && nodes_share_band(collection_record(collection, 0)->parts->pdata[0],
                                         collection_record(collection, count - 1)->parts->pdata[0]);
}

/* Tags in a card are no list of the page, but are one of the card. */
static gboolean is_nested(const Collection *collection, const Place *scope) {
    for (const Record *outer = collection->parent; outer; outer = outer->collection->parent) {
        const Collection *around = outer->collection;
        gboolean is_in_scope =
            place_holds(scope, around->extent) && !place_holds(outer->parts, scope);
        if (is_in_scope &&
            (around->origin == FOUND_MARKED
                 ? around->truth != TRUTH_NO
                 : around->truth == TRUTH_YES && (!around->is_plain || collection->is_plain)))
            return TRUE;
    }
    return FALSE;
}

/* Whether it is chrome depends on the scope: `the list in the sidebar` is that sidebar's content.
 * `is_styled` is set where only a class name speaks against it. */
static Standing find_standing(const Collection *collection, const Place *scope,
                              gboolean *is_styled) {
    if (collection->truth == TRUTH_NO || !place_holds(scope, collection->extent) ||
        is_nested(collection, scope) || collection_is_pager(collection))
        return NOT_CONTENT;
    gboolean is_in_chrome = node_is_marked_chrome(scope->pdata[0]) &&
                            node_is_marked_chrome(scope->pdata[scope->len - 1]);
    gboolean is_at_margin = FALSE, are_links = has_only_links(collection);
    Support chrome = {0};
    for (const Node *node = first_node(collection);
         !is_in_chrome && node && place_contains(scope, node) &&
         (scope->len > 1 || node != scope->pdata[0]);
         node = node->parent) {
        gboolean is_around = place_holds(&(Place){(gpointer *)&node, 1}, collection->extent);
        chrome.con |= basis_if(is_around && node_is_marked_chrome(node), BASIS_MARKUP) |
                      basis_if(is_around && hint_in_class("chrome", node) && node_is_chrome(node),
                               BASIS_CLASS);
        is_at_margin |= is_around && node_is_at_margin(node);
    }
    chrome.con |= basis_if(are_links && !is_in_chrome, BASIS_SHAPE) |
                  basis_if(is_at_margin || (are_links && is_one_line(collection)), BASIS_LAYOUT);
    *is_styled = (chrome.con & BASIS_CLASS) != 0;
    if (support_truth(chrome) == TRUTH_NO)
        return NOT_CONTENT;
    gboolean is_faint =
        collection->is_plain || support_truth((Support){collection->support.pro}) != TRUTH_YES;
    if (is_faint || is_at_margin)
        return collection->truth != TRUTH_YES ? NOT_CONTENT : is_at_margin ? AT_MARGIN : MINOR;
    return MAJOR;
}

typedef struct {
    const Collection *collection;
    Standing standing;
    gboolean is_styled;
} Candidate;

static GArray *list_candidates(const Place *scope) {
    const GPtrArray *all = snapshot_get_collections(place_node(scope, 0)->snapshot);
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < all->len; i++) {
        Candidate candidate = {all->pdata[i]};
        candidate.standing = find_standing(candidate.collection, scope, &candidate.is_styled);
        if (candidate.standing != NOT_CONTENT)
            g_array_append_val(candidates, candidate);
    }
    return candidates;
}

/* The sentence's own word picks a table, or a marked list, over the other kind. */
static gboolean is_named_kind(const Candidate *candidate, RegionKind kind) {
    const Collection *collection = candidate->collection;
    return collection->truth == TRUTH_YES &&
           (kind == REGION_TABLE
                ? collection->is_table
                : kind == REGION_LIST && !collection->is_table && candidate->standing == MAJOR &&
                      collection->origin == FOUND_MARKED && !candidate->is_styled);
}

static GPtrArray *choose(const GArray *candidates, RegionKind kind) {
    Standing best = NOT_CONTENT, best_of_kind = NOT_CONTENT;
    gboolean has_table = FALSE, are_weak = TRUE;
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        const Collection *collection = candidate->collection;
        best = MAX(best, candidate->standing);
        if (is_named_kind(candidate, kind))
            best_of_kind = MAX(best_of_kind, candidate->standing);
        if (candidate->standing != MAJOR)
            continue;
        has_table |= collection->is_table && collection->truth == TRUTH_YES;
        are_weak &= collection->origin == FOUND_ALONE ||
                    (collection->records->len == 0 && collection->origin == FOUND_MARKED &&
                     collection->headers->len == 0);
    }
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        const Collection *collection = candidate->collection;
        Standing wanted = best_of_kind ? best_of_kind : best;
        gboolean is_other_kind = best_of_kind && collection->is_table != (kind == REGION_TABLE);
        gboolean is_beside_table = has_table && !best_of_kind && collection->origin >= FOUND_ALONE;
        if (!is_other_kind && !is_beside_table &&
            (candidate->standing == wanted ||
             (candidate->standing == MINOR && are_weak && wanted == MAJOR)))
            g_ptr_array_add(chosen, (gpointer)collection);
    }
    return chosen;
}

GPtrArray *place_find_collections(const Place *place, RegionKind kind) {
    g_autoptr(GArray) candidates = list_candidates(place);
    return choose(candidates, kind);
}

char *collection_describe(const Collection *collection) {
    g_autofree char *bases = support_describe(collection->support);
    guint most = collection->records->len;
    g_autofree char *count = collection->sure == most
                                 ? g_strdup_printf("%u", most)
                                 : g_strdup_printf("%u to %u", collection->sure, most);
    if (collection->origin == FOUND_EMPTY_STATE)
        return g_strconcat("an empty state, by ", bases, NULL);
    return g_strdup_printf("a %s of %s %s%s, by %s", collection->is_table ? "table" : "list", count,
                           collection->is_table ? "row" : "item", most == 1 ? "" : "s", bases);
}

static char *doubt_text(const Node *node) {
    g_autofree char *text = node_text(node);
    g_autofree char *start = text_shorten(text, 40);
    return g_strdup_printf("%s%s%s may be an item that is not recognised as one",
                           *start ? "\"" : "a picture", start, *start ? "\"" : "");
}

static gboolean is_not_under_other_heading(const Node *node, gconstpointer collection) {
    if (!node_is_text(node) && !node_is_picture(node))
        return node_is_heading(node) ||
               place_contains(((const Collection *)collection)->extent, node);
    const Node *heading = node_find_heading(node);
    const Record *record = node_get_record(node);
    return !heading || heading == node_find_heading(first_node(collection)) ||
           (record && (record->collection->truth == TRUTH_NO ||
                       record->collection->origin == FOUND_MARKED)) ||
           node_closest(node, node_is_control);
}

static gboolean is_in_or_before(const Node *node, gconstpointer collection) {
    return node->end <= first_node(collection)->end || node_closest(node, node_is_control) ||
           node_is_marked_chrome(node);
}

/* Some grids keep only their header in the table, and draw the rows in plain boxes under it. */
static const Node *find_row_outside(const Collection *table) {
    const Node *last = place_node(table->extent, table->extent->len - 1), *next = node_shell(last);
    while (next->parent && !next->next_part)
        next = next->parent;
    const Node *line = next->next_part ? node_lead(next->next_part) : NULL;
    const Node *cell = line ? node_shell(line) : NULL;
    gboolean is_row = cell && cell->next_part && nodes_share_band(cell, cell->next_part) &&
                      !node_is_mere_control(cell->next_part) && node_has_text(cell->next_part) &&
                      line->box.y < last->box.y + 2 * last->box.height + line->box.height;
    g_autoptr(GPtrArray) row = place_new(is_row ? cell->parent : NULL);
    return is_row && !node_closest(line, node_is_marked_chrome) &&
                   !hint_in_node("shown-of-all", cell->parent)
               ? place_find_unexplained(row, NULL, NULL)
               : NULL;
}

/* A list with no records proves that there are none only if no others can be meant. */
static const Node *find_rival_of_empty(const Collection *collection, const Place *scope) {
    if (collection->headers->len > 0)
        return find_row_outside(collection);
    return place_find_unexplained(scope, is_not_under_other_heading, collection);
}

/* A frame and a few texts are also those of a banner or a status bar, so such a box is the list
 * only where nothing else could be. */
static const Node *find_rival(const Collection *collection, const Place *scope) {
    if (collection->records->len == 0)
        return find_rival_of_empty(collection, scope);
    gboolean is_slight = collection->origin == FOUND_ALONE && collection->truth == TRUTH_YES &&
                         collection->support.pro == (BASIS_SHAPE | BASIS_LAYOUT);
    return is_slight ? place_find_unexplained(scope, is_in_or_before, collection) : NULL;
}

static void add_meaning(GPtrArray *meanings, const Collection *collection, const Place *scope) {
    const Meaning *last = meanings->len ? meanings->pdata[meanings->len - 1] : NULL;
    /* An empty list and its empty state are one. */
    if (last && last->collection && last->collection->records->len == 0 &&
        collection->origin == FOUND_EMPTY_STATE &&
        node_find_heading(first_node(last->collection)) ==
            node_find_heading(first_node(collection)))
        return;
    const Node *rival = find_rival(collection, scope);
    Truth truth = rival && collection->records->len > 0 ? TRUTH_UNKNOWN : collection->truth;
    Meaning *meaning = meanings_add(meanings, truth, collection->extent, scope);
    meaning->collection = collection;
    meaning->basis = collection_describe(collection);
    g_autofree char *why = support_explain(collection->support);
    g_autofree char *text = node_text(first_node(collection)), *start = text_shorten(text, 30);
    meaning->stray = rival;
    if (rival)
        meaning->doubt = doubt_text(rival);
    else if (collection->truth != TRUTH_YES)
        meaning->doubt =
            g_strdup_printf("the boxes from \"%s\" on may be the list, but %s", start, why);
}

static void add_absence(GPtrArray *meanings, const Place *scope) {
    const Node *unexplained = place_find_unexplained(scope, NULL, NULL);
    Meaning *meaning = meanings_add(meanings, unexplained ? TRUTH_UNKNOWN : TRUTH_NO, NULL, scope);
    meaning->stray = unexplained;
    g_autofree char *doubt = unexplained ? doubt_text(unexplained) : NULL;
    meaning->doubt = doubt ? g_strconcat("nothing looks like a list, but ", doubt, NULL) : NULL;
    meaning->basis = g_strdup("no list, and nothing that could be an item");
}

/* Adds the chosen, or an absence. */
static void read_scope(GPtrArray *meanings, const Place *scope, const GArray *candidates,
                       RegionKind kind) {
    g_autoptr(GPtrArray) chosen = choose(candidates, kind);
    for (guint i = 0; i < chosen->len; i++)
        add_meaning(meanings, chosen->pdata[i], scope);
    if (chosen->len == 0)
        add_absence(meanings, scope);
}

/* Keeps those that pass, unless none does. Returns whether any did. */
static gboolean narrow(GArray *candidates, gboolean (*test)(const Collection *, gconstpointer),
                       gconstpointer data) {
    guint kept = 0;
    for (guint i = 0; i < candidates->len; i++)
        if (test(g_array_index(candidates, Candidate, i).collection, data))
            g_array_index(candidates, Candidate, kept++) = g_array_index(candidates, Candidate, i);
    if (kept > 0)
        g_array_set_size(candidates, kept);
    return kept > 0;
}

static gboolean has_no_other_heading(const Collection *collection, gconstpointer title) {
    const Node *heading = node_find_heading(first_node(collection));
    return !heading || heading->index <= ((const Node *)title)->index ||
           !node_is_true_heading(heading);
}

static gboolean lacks_title(const Collection *collection, gconstpointer title) {
    return collection->origin == FOUND_MARKED || collection->origin == FOUND_IN_COLUMNS ||
           !place_contains(collection->extent, title) || collection->extent->pdata[0] == title;
}

static void read_section(GPtrArray *meanings, const Section *section, RegionKind kind) {
    g_autoptr(GArray) candidates = list_candidates(section->most);
    const Node *title = section->title;
    /* A caption or a name belongs to the table or list itself. */
    const Node *owner = node_has_tag(title, "caption") ? title->parent : title;
    g_autoptr(GPtrArray) scope = owner != title ? place_new(owner) : g_ptr_array_ref(section->most);
    if (owner != title) {
        g_array_unref(candidates);
        candidates = list_candidates(scope);
    }
    if (!narrow(candidates, lacks_title, title))
        g_array_set_size(candidates, 0);
    narrow(candidates, has_no_other_heading, title);
    read_scope(meanings, scope, candidates, kind);
}

static gboolean is_closed_panel(const Node *node, const char *name) {
    gboolean opens = node_is_of_kind(node, KIND_TAB) || node_attribute(node, "aria-expanded") ||
                     node_has_tag(node, "summary");
    g_autofree char *lines = opens ? node_lines(node) : NULL;
    return lines && title_is(lines, name) && !(node->flags & (NODE_SELECTED | NODE_EXPANDED));
}

/* Of a title and a namesake with no list under it, such as the page's heading, only one is meant.
 */
static void drop_absences(GPtrArray *meanings) {
    for (guint i = meanings->len; meanings->len > 1 && i-- > 0;) {
        const Meaning *meaning = meanings->pdata[i];
        gboolean repeats = FALSE;
        for (guint j = 0; j < i; j++)
            repeats |= ((const Meaning *)meanings->pdata[j])->collection == meaning->collection;
        if (repeats || (!meaning->least && meaning->truth == TRUTH_NO))
            g_ptr_array_remove_index(meanings, i);
    }
}

static void read_named(GPtrArray *meanings, const Place *scope, RegionKind kind, const char *text) {
    g_autofree char *name = name_normalize(text);
    /* In `the Price List`, the last word may be part of the title. */
    g_autofree char *longer = g_strconcat(name, " ", region_names[kind], NULL);
    g_autoptr(GPtrArray) sections = sections_find(scope, name);
    if (sections->len == 0)
        g_ptr_array_extend_and_steal(sections, sections_find(scope, longer));
    g_autoptr(GPtrArray) closed = place_find_outermost(scope, is_closed_panel, name);
    for (guint i = 0; i < sections->len; i++)
        read_section(meanings, sections->pdata[i], kind);
    drop_absences(meanings);
    if (meanings->len > 0 && (closed->len == 0 || ((const Meaning *)meanings->pdata[0])->least))
        return;
    g_ptr_array_set_size(meanings, 0);
    Meaning *meaning = meanings_add(meanings, TRUTH_UNKNOWN, NULL, scope);
    /* What a closed panel holds is not on the page at all. */
    meaning->most = closed->len ? g_ptr_array_ref(closed) : NULL;
    meaning->doubt = g_strdup_printf(closed->len ? "\"%s\" is a tab or panel that is not open"
                                                 : "no list, table or heading is called \"%s\"",
                                     text);
}

static gboolean is_about(const Collection *collection, gconstpointer noun) {
    const Node *holder = nodes_common_holder(
        first_node(collection), collection->extent->pdata[collection->extent->len - 1]);
    g_autofree char *title =
        block_title(collection->origin == FOUND_MARKED ? holder : first_node(collection));
    g_autofree char *words = collection->origin == FOUND_EMPTY_STATE ? node_text(holder) : NULL;
    return hint_names_noun(title, noun) || words_mention(node_attribute(holder, "id"), noun) ||
           words_mention(words, noun) || hint_class_mentions(holder, noun);
}

static gboolean is_heading_about(const Node *node, const char *noun) {
    g_autofree char *text = node_is_true_heading(node) ? node_text(node) : NULL;
    return text && words_mention(text, noun) && !node_closest(node, node_is_marked_chrome) &&
           !(node_get_record(node) && node_get_record(node)->collection->truth == TRUTH_YES);
}

void lists_read(GPtrArray *meanings, const Place *scope, const Region *region, const char *text) {
    g_autoptr(GArray) candidates = text ? NULL : list_candidates(scope);
    gboolean is_picked = !text && (!region->noun || narrow(candidates, is_about, region->noun));
    /* Where the noun has a heading of its own, a list elsewhere is not meant. */
    g_autoptr(GPtrArray) headings =
        text || is_picked ? g_ptr_array_new()
                          : place_find_outermost(scope, is_heading_about, region->noun);
    for (guint i = 0; i < headings->len; i++) {
        g_autoptr(GPtrArray) place = section_under(headings->pdata[i]);
        read_section(meanings, &(Section){headings->pdata[i], place, place}, region->kind);
    }
    drop_absences(meanings);
    if (text)
        read_named(meanings, scope, region->kind, text);
    else if (headings->len == 0)
        read_scope(meanings, scope, candidates, region->kind);
    if (!region->ordinal)
        return;
    guint index = region->ordinal == ORDINAL_LAST ? meanings->len - 1 : (guint)region->ordinal - 1;
    if (index >= meanings->len)
        meanings_add(meanings, TRUTH_UNKNOWN, NULL, scope)->doubt =
            g_strdup("fewer lists or tables were recognised");
    g_ptr_array_remove_range(meanings, 0, MIN(index, meanings->len - 1));
    g_ptr_array_set_size(meanings, 1);
}
