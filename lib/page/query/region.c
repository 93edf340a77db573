#include "lib/page/query/region.h"

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/language/sentence.h"
#include "lib/page/model/hints.h"
#include "lib/page/query/find.h"
#include "lib/page/query/meanings.h"
#include "lib/page/snapshot/words.h"

#define MEANINGS_LISTED 4

static void meaning_free(Meaning *meaning) {
    g_clear_pointer(&meaning->least, g_ptr_array_unref);
    g_clear_pointer(&meaning->most, g_ptr_array_unref);
    g_ptr_array_unref(meaning->scope);
    g_free(meaning->doubt);
    g_free(meaning->basis);
    g_free(meaning);
}

GPtrArray *meanings_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)meaning_free);
}

Meaning *meanings_add(GPtrArray *meanings, Truth truth, const Place *least, const Place *scope) {
    Meaning *meaning = g_new(Meaning, 1);
    *meaning = (Meaning){truth, least ? g_ptr_array_ref((Place *)least) : NULL, NULL,
                         g_ptr_array_ref((Place *)scope)};
    g_ptr_array_add(meanings, meaning);
    return meaning;
}

static char *describe_guess(const char *what, const Place *place, Basis basis) {
    g_autofree char *lines =
        basis & BASIS_MARKUP ? NULL : g_strdelimit(place_lines(place), "\t\n", ' ');
    g_autofree char *start = lines ? text_shorten(lines, 40) : NULL;
    g_autofree char *bases = support_describe((Support){basis});
    return start ? g_strdup_printf("the %s \"%s\", by %s", what, start, bases) : NULL;
}

static void read_sections(GPtrArray *meanings, const Place *scope, const char *text) {
    g_autofree char *name = name_normalize(text);
    g_autoptr(GPtrArray) sections = sections_find(scope, name);
    for (guint i = 0; i < sections->len; i++) {
        const Section *section = sections->pdata[i];
        Meaning *meaning = meanings_add(meanings, TRUTH_YES, section->least, scope);
        meaning->most =
            place_holds(section->least, section->most) ? NULL : g_ptr_array_ref(section->most);
        meaning->basis = describe_guess("section", section->least, section->basis);
    }
}

static gboolean may_be_dialog(const Node *node, G_GNUC_UNUSED const char *words) {
    return node_weigh_as_dialog(node).pro != 0;
}

static gboolean is_form(const Node *node, G_GNUC_UNUSED const char *words) {
    return node_has_role(node, "form") || node_has_tag(node, "form");
}

static gboolean is_about(const Node *block, const char *noun) {
    g_autofree char *title = block_title(block);
    return words_mention(title, noun) || words_mention(node_attribute(block, "id"), noun) ||
           hint_class_mentions(block, noun) || words_mention(node_attribute(block, "action"), noun);
}

static gboolean is_called(const Node *block, const char *name) {
    g_autofree char *title = block_title(block);
    g_autoptr(GPtrArray) whole = place_new(block);
    g_autoptr(GPtrArray) headings = place_find_outermost(whole, heading_is_called, name);
    return title_is(title, name) || headings->len > 0;
}

static gboolean is_content(const Node *block, G_GNUC_UNUSED const char *words) {
    return !node_closest(block, node_is_marked_chrome);
}

static GPtrArray *filter(const GPtrArray *nodes, NodeTest test, const char *words) {
    GPtrArray *passed = g_ptr_array_new();
    for (guint i = 0; i < nodes->len; i++)
        if (test(nodes->pdata[i], words))
            g_ptr_array_add(passed, nodes->pdata[i]);
    return passed;
}

static GPtrArray *find_blocks(const Place *scope, const Region *region, const char *text) {
    NodeTest is_of_kind = region->kind == REGION_FORM ? is_form : may_be_dialog;
    g_autoptr(GPtrArray) blocks = place_find_outermost(scope, is_of_kind, NULL);
    g_autofree char *name = text ? name_normalize(text) : NULL;
    g_autoptr(GPtrArray) meant = name           ? filter(blocks, is_called, name)
                                 : region->noun ? filter(blocks, is_about, region->noun)
                                                : g_ptr_array_new();
    g_autoptr(GPtrArray) sections =
        name && meant->len == 0 && region->kind == REGION_FORM ? sections_find(scope, name) : NULL;
    for (guint i = 0; sections && i < sections->len; i++)
        g_ptr_array_extend_and_steal(
            meant, place_find_outermost(((Section *)sections->pdata[i])->most, is_form, NULL));
    /* A search box in the header is a form too, and is meant only if there is no other. */
    if (!name && meant->len == 0 && region->kind == REGION_FORM && !region->ordinal)
        g_ptr_array_extend_and_steal(meant, filter(blocks, is_content, NULL));
    return name || meant->len > 0 ? g_steal_pointer(&meant) : g_steal_pointer(&blocks);
}

static void read_blocks(GPtrArray *meanings, const Place *scope, const Region *region,
                        const char *text) {
    g_autoptr(GPtrArray) blocks = find_blocks(scope, region, text);
    for (guint i = 0; i < blocks->len; i++) {
        if (region->ordinal &&
            i + 1 != (region->ordinal == ORDINAL_LAST ? blocks->len : (guint)region->ordinal))
            continue;
        g_autoptr(GPtrArray) place = place_new(blocks->pdata[i]);
        Support support = region->kind == REGION_FORM ? (Support){BASIS_MARKUP}
                                                      : node_weigh_as_dialog(blocks->pdata[i]);
        Meaning *meaning = meanings_add(meanings, support_truth(support), place, scope);
        g_autofree char *why = support_explain(support);
        meaning->basis = describe_guess("dialog", place, support.pro);
        if (meaning->truth != TRUTH_YES)
            meaning->doubt = g_strconcat("a box may be a dialog, but ", why, NULL);
    }
}

static void read_area(GPtrArray *meanings, const Place *scope, const Region *region,
                      const char *text) {
    Basis basis = BASIS_MARKUP;
    g_autoptr(GPtrArray) landmark = region->kind == REGION_PAGE ? g_ptr_array_ref((Place *)scope)
                                    : region->kind <= REGION_FOOTER
                                        ? landmark_find(scope, region->kind, &basis)
                                        : NULL;
    if (landmark && landmark->len > 0)
        meanings_add(meanings, TRUTH_YES, landmark, scope)->basis =
            describe_guess("box", landmark, basis);
    else if (region->kind == REGION_SECTION)
        read_sections(meanings, scope, text);
    else if (!landmark)
        read_blocks(meanings, scope, region, text);
    if (meanings->len > 0)
        return;
    /* Any box may be a header or a form, but a dialog lies over the page, and a section has its
     * title. */
    gboolean would_show = region->kind == REGION_DIALOG || region->kind == REGION_SECTION ||
                          (region->kind == REGION_FORM &&
                           (text || !node_find_below(place_node(scope, 0), node_is_field)));
    Meaning *absent = meanings_add(meanings, would_show ? TRUTH_NO : TRUTH_UNKNOWN, NULL, scope);
    absent->doubt =
        would_show ? NULL : g_strdup("nothing is marked as that, but any box may be it");
}

static void fail_for_count(const Region *region, const GPtrArray *meanings, GError **error) {
    g_autofree char *name = region_format(region, LANGUAGE_ENGLISH);
    g_autoptr(GString) listed = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < meanings->len; i++) {
        const Meaning *meaning = meanings->pdata[i];
        if (!meaning->least || count++ >= MEANINGS_LISTED)
            continue;
        g_autofree char *lines = g_strdelimit(place_lines(meaning->least), "\t\n", ' ');
        g_autofree char *start = text_shorten(lines, 50);
        g_string_append_printf(listed, "%s\"%s\"", listed->len ? "; " : "", start);
    }
    const char *doubt = ((const Meaning *)meanings->pdata[0])->doubt;
    gboolean may_be_there = region->kind == REGION_ROW && region->name;
    if (count == 0 && doubt)
        rb_fail(error, may_be_there ? RB_ERROR_AMBIGUOUS : RB_ERROR_MISSING, "%s was not found: %s",
                name, doubt);
    else if (count == 0)
        rb_fail(error, RB_ERROR_MISSING, "%s is not on the page", name);
    else if (count == 1)
        rb_fail(error, RB_ERROR_AMBIGUOUS, "%s may be %s, but %s", name, listed->str,
                doubt ? doubt : "the rows before it are in doubt");
    else
        rb_fail(error, RB_ERROR_AMBIGUOUS, "%s could be any of %u: %s", name, count, listed->str);
}

static GPtrArray *read_outer(const Snapshot *snapshot, const Region *region, GHashTable *values,
                             GError **error) {
    g_autoptr(GPtrArray) outer = region_read(snapshot, region->within, values, error);
    const Meaning *first = outer ? outer->pdata[0] : NULL;
    gboolean is_in_list = region->within && region->within->kind >= REGION_LIST;
    gboolean is_nth = region->kind == REGION_ROW && !region->name && is_in_list;
    if (outer && ((outer->len > 1 && !is_nth) || (!first->least && !is_in_list))) {
        fail_for_count(region->within, outer, error);
        return NULL;
    }
    return g_steal_pointer(&outer);
}

GPtrArray *region_read(const Snapshot *snapshot, const Region *region, GHashTable *values,
                       GError **error) {
    g_autoptr(GPtrArray) meanings = meanings_new();
    if (!region) {
        g_autoptr(GPtrArray) page = place_new(snapshot_node(snapshot, 0));
        meanings_add(meanings, TRUTH_YES, page, page);
        return g_steal_pointer(&meanings);
    }
    g_autoptr(GPtrArray) outer = read_outer(snapshot, region, values, error);
    g_autofree char *text =
        outer && region->name ? value_resolve(region->name, values, error) : NULL;
    if (!outer || (region->name && !text))
        return NULL;
    const Meaning *within = outer->pdata[0];
    if (region->kind == REGION_ROW && text) {
        rows_read_with(meanings, within, region, text);
    } else if (region->kind == REGION_ROW) {
        gboolean is_in_list = region->within && (region->within->kind == REGION_LIST ||
                                                 region->within->kind == REGION_TABLE);
        g_autoptr(GPtrArray) lists =
            is_in_list || !within->least ? g_ptr_array_ref(outer) : meanings_new();
        if (lists->len == 0)
            lists_read(lists, within->least, &(Region){.kind = REGION_ROW}, NULL);
        rows_read_nth(meanings, lists, region->ordinal);
    } else if (!within->least) {
        meanings_add(meanings, within->truth, NULL, within->scope)->doubt = g_strdup(within->doubt);
    } else if (region_is_element(region) || names_find(text)) {
        if (!elements_read(meanings, within->least, region, text, error))
            return NULL;
    } else if (region->kind >= REGION_LIST) {
        lists_read(meanings, within->most && !within->record ? within->most : within->least, region,
                   text);
    } else {
        read_area(meanings, within->least, region, text);
    }
    return g_steal_pointer(&meanings);
}

Place *region_find_place(const Snapshot *snapshot, const Region *region, GHashTable *values,
                         GError **error) {
    g_autoptr(GPtrArray) meanings = region_read(snapshot, region, values, error);
    const Meaning *only = meanings && meanings->len == 1 ? meanings->pdata[0] : NULL;
    if (only && only->least)
        return g_ptr_array_ref(only->least);
    if (meanings)
        fail_for_count(region, meanings, error);
    return NULL;
}

const Node *region_find(const Snapshot *snapshot, const Region *region, GHashTable *values,
                        GError **error) {
    g_autoptr(GPtrArray) place = region_find_place(snapshot, region, values, error);
    if (!place || region == NULL || region->kind < REGION_LIST || region->kind == REGION_ROW)
        return place ? place->pdata[0] : NULL;
    return nodes_common_holder(place->pdata[0], place->pdata[place->len - 1]);
}
