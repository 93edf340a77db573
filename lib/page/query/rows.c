/* Which record `the row with V` or `the second row` may mean. */
#include "lib/base/text.h"
#include "lib/page/model/paging.h"
#include "lib/page/query/meanings.h"
#include "lib/page/snapshot/hits.h"

static const Node *element_of(const Record *record) {
    return place_node(record->parts, 0);
}

static gboolean is_sure(const Record *record) {
    return record->truth == TRUTH_YES && record->collection->truth == TRUTH_YES;
}

/* A line in a card or a tag in a row may stand for all of that, and a doubtful row may be a part of
 * what is around it. */
static Place *find_greatest_extent(const Record *record, gboolean is_card) {
    const Collection *collection = record->collection;
    const Record *outer = collection->parent;
    const Node *element = element_of(record), *holder = node_shell(element)->parent;
    gboolean is_boxed =
        node_wrapped_flags(element) & NODE_BORDERED || node_has_role(element, "article");
    gboolean is_in_lone_box = outer && outer->collection->origin == FOUND_ALONE && !is_sure(record);
    if (outer && ((is_card && !is_boxed) || is_sure(outer) || is_in_lone_box) &&
        !nodes_are_alike(element_of(outer), element) &&
        (collection->origin != FOUND_MARKED || outer->truth == TRUTH_YES))
        return g_ptr_array_ref(outer->parts);
    if (collection->origin == FOUND_MARKED || !holder || node_count_runs(element) > 1)
        return NULL;
    const Node *stack = node_shell(holder);
    gboolean has_neighbour =
        (stack->next_part && nodes_share_band(stack, stack->next_part) &&
         !node_is_at_margin(stack->next_part)) ||
        (stack->previous_part && nodes_share_band(stack, stack->previous_part) &&
         !node_is_at_margin(stack->previous_part));
    return collection->is_plain && has_neighbour ? place_new(stack->parent)
           : is_sure(record)                     ? NULL
                                                 : place_new(holder);
}

static void add_row(GPtrArray *meanings, const Record *record, const Place *scope,
                    gboolean is_card) {
    Meaning *meaning =
        meanings_add(meanings, is_sure(record) ? TRUTH_YES : TRUTH_UNKNOWN, record->parts, scope);
    meaning->record = record;
    meaning->most = find_greatest_extent(record, is_card);
    Support support = record->truth == TRUTH_YES ? record->collection->support : record->support;
    g_autofree char *why = support_explain(support), *bases = support_describe(support);
    meaning->basis = g_strconcat("a row, by ", *bases ? bases : "its place", NULL);
    meaning->doubt = is_sure(record) ? NULL : g_strconcat("a box may be that row, but ", why, NULL);
}

GPtrArray *records_read(const Meaning *list) {
    GPtrArray *meanings = meanings_new();
    for (guint i = 0; list->collection && i < list->collection->records->len; i++)
        add_row(meanings, collection_record(list->collection, i), list->least, FALSE);
    return meanings;
}

static void read_nth(GPtrArray *meanings, const Meaning *list, int ordinal) {
    const Collection *collection = list->collection;
    guint count = collection ? collection->records->len : 0, wanted = (guint)ABS(ordinal), sure = 0;
    if (ordinal == ORDINAL_LAST && collection && collection_has_undrawn_records(collection)) {
        meanings_add(meanings, TRUTH_UNKNOWN, NULL, list->scope)->doubt =
            g_strdup("only the rows in view are drawn, so the last is not known");
        return;
    }
    for (guint i = 0; i < count && sure < wanted; i++) {
        const Record *record = collection_record(collection, ordinal < 0 ? count - 1 - i : i);
        if (i + 1 >= wanted)
            add_row(meanings, record, list->least, FALSE);
        sure += is_sure(record);
    }
    if (sure < wanted) {
        gboolean is_known = !list->doubt && count < wanted;
        Meaning *none = meanings_add(meanings, is_known ? TRUTH_NO : TRUTH_UNKNOWN, NULL,
                                     list->least && !list->doubt ? list->least : list->scope);
        none->doubt =
            is_known ? NULL : g_strdup(list->doubt ? list->doubt : "some of the rows are in doubt");
    }
}

void rows_read_nth(GPtrArray *meanings, const GPtrArray *lists, int ordinal) {
    for (guint i = 0; i < lists->len; i++)
        read_nth(meanings, lists->pdata[i], ordinal ? ordinal : 1);
}

/* How well a record fits the text; the members are in rising order. */
typedef enum { FITS_AS_CHROME, FITS_AS_REJECTED, FITS_AS_MAYBE, FITS_SURELY } Fit;

typedef struct {
    const Record *record;
    Fit fit;
    gboolean is_exact, is_leading;
} Mention;

/* `assigned to <a>Ann</a>` */
static gboolean continues_sentence(const Node *node) {
    const Node *before = node_shell(node)->previous_part;
    return before && node_is_text(before) && words_match("\\pL", before->text);
}

static gboolean is_whole_run(const Hit *hit, const char *wanted) {
    const Node *node = nodes_common_holder(hit->first, hit->last);
    while (node->parent && !node_stands_alone(node) && !node_is_control(node) &&
           node_adds_no_text(node->parent, node))
        node = node->parent;
    g_autofree char *text = node_text(node);
    g_autofree char *folded = text_fold(text);
    return words_equal(folded, wanted) && (node_stands_alone(node) || node_is_control(node)) &&
           !continues_sentence(node);
}

static void add_mention(GArray *mentions, const Record *record, const Node *node,
                        gboolean is_exact) {
    const Node *element = element_of(record);
    const char *text = node->snapshot->text->str + element->text_start;
    gboolean is_leading = node_contains(element, node) &&
                          node->text_start <= element->text_start + strcspn(text, "\t\n");
    for (guint i = mentions->len; i-- > 0 && mentions->len - i < 4;) {
        Mention *earlier = &g_array_index(mentions, Mention, i);
        earlier->is_exact |= earlier->record == record && is_exact;
        if (earlier->record == record)
            return;
    }
    Fit fit =
        node_closest(element, node_is_marked_chrome)                              ? FITS_AS_CHROME
        : record->truth == TRUTH_NO || record->collection->truth == TRUTH_NO      ? FITS_AS_REJECTED
        : record->collection->truth == TRUTH_YES && !record->collection->is_plain ? FITS_SURELY
                                                                                  : FITS_AS_MAYBE;
    Mention mention = {record, fit, is_exact, is_leading};
    g_array_append_val(mentions, mention);
}

static gboolean holds_value(const Node *node, const char *wanted) {
    g_autofree char *value = node->flags & NODE_EDITABLE ? text_fold(node->value) : NULL;
    return value && words_equal(value, wanted);
}

static gboolean is_header(const Record *record) {
    const GPtrArray *headers = record->collection->headers;
    return headers->len > 0 && record->truth == TRUTH_NO &&
           (place_contains(record->parts, headers->pdata[0]) ||
            place_contains(record->parts, headers->pdata[headers->len - 1]));
}

static gboolean is_beside_lists(const Node *node) {
    return node_is_marked_chrome(node) || node_has_role(node, "alert status") ||
           node_has_tag(node, "h1");
}

/* Sets `stray` if the text stands where it could be a row that was not recognised. */
static GArray *find_mentions(const Place *scope, const char *text, gboolean *stray) {
    g_autofree char *wanted = text_fold(text);
    GArray *mentions = g_array_new(FALSE, FALSE, sizeof(Mention));
    g_autoptr(GArray) hits = place_find_hits(scope, text);
    for (guint i = 0; i < hits->len; i++) {
        const Hit *hit = &g_array_index(hits, Hit, i);
        const Record *record = node_get_record(hit->first);
        while (record && !place_contains(record->parts, hit->last))
            record = record->collection->parent;
        gboolean is_exact = is_whole_run(hit, wanted);
        if (hit->match == MATCH_WHOLE && record && !is_header(record) &&
            place_holds(scope, record->parts))
            add_mention(mentions, record, hit->first, is_exact);
        else if (!record || !is_header(record))
            *stray |= !node_closest(hit->first, is_beside_lists) &&
                      (record || is_exact || !node_closest(hit->first, node_is_heading));
    }
    g_autoptr(GPtrArray) fields =
        mentions->len ? NULL : place_find_outermost(scope, holds_value, wanted);
    for (guint i = 0; fields && i < fields->len; i++) {
        const Record *record = node_get_record(fields->pdata[i]);
        if (record && is_sure(record))
            add_mention(mentions, record, fields->pdata[i], TRUE);
    }
    return mentions;
}

/* Where words are not spaced, one more character may make another name or the same: 张三丰 is not
 * 张三, but 北京市 is 北京. */
static char *find_longer_name(const Record *record, const char *text) {
    g_autofree char *lines = place_lines(record->parts);
    g_auto(GStrv) runs = g_strsplit_set(lines, "\t\n", -1);
    for (char **run = runs; *run; run++) {
        const char *rest = g_str_has_prefix(*run, text) ? *run + strlen(text) : "";
        if (g_utf8_strlen(rest, -1) == 1 && text_is_unspaced(g_utf8_get_char(rest)) &&
            text_is_unspaced(g_utf8_get_char(text)) && g_unichar_isalpha(g_utf8_get_char(rest)))
            return g_strdup_printf("no row has just \"%s\", and \"%s\" may be another name", text,
                                   *run);
    }
    return NULL;
}

/* A row with just the text is meant before one with more. But "Bob" as another's manager is exact,
 * and "Bob Ray" in the first column has as good a claim. */
static void keep_best(GArray *mentions) {
    Fit best = FITS_AS_CHROME;
    for (guint i = 0; i < mentions->len; i++)
        best = MAX(best, g_array_index(mentions, Mention, i).fit);
    gboolean has_exact = FALSE, has_leading = FALSE, has_both = FALSE;
    for (guint i = mentions->len; i-- > 0;) {
        Mention mention = g_array_index(mentions, Mention, i);
        if (mention.fit < best) {
            g_array_remove_index(mentions, i);
            continue;
        }
        has_exact |= mention.is_exact;
        has_leading |= mention.is_leading;
        has_both |= mention.is_exact && mention.is_leading;
    }
    for (guint i = mentions->len; has_exact && (has_both || !has_leading) && i-- > 0;)
        if (!g_array_index(mentions, Mention, i).is_exact)
            g_array_remove_index(mentions, i);
}

void rows_read_with(GPtrArray *meanings, const Meaning *within, const Region *region,
                    const char *text) {
    const Place *scope = within->least ? within->least : within->scope;
    gboolean stray = FALSE;
    g_autoptr(GArray) mentions = find_mentions(scope, text, &stray);
    keep_best(mentions);
    if (!within->least) {
        stray |= mentions->len > 0 || within->most;
        g_array_set_size(mentions, 0);
    }
    const Mention *only = mentions->len == 1 ? &g_array_index(mentions, Mention, 0) : NULL;
    char *longer = only && !only->is_exact ? find_longer_name(only->record, text) : NULL;
    for (guint i = 0; !longer && i < mentions->len; i++)
        if (!region->ordinal ||
            i + 1 == (region->ordinal == ORDINAL_LAST ? mentions->len : (guint)region->ordinal))
            add_row(meanings, g_array_index(mentions, Mention, i).record, scope, region->is_card);
    if (meanings->len > 0)
        return;
    gboolean is_open = within->least && within->doubt;
    Meaning *none =
        meanings_add(meanings, stray || longer || is_open ? TRUTH_UNKNOWN : TRUTH_NO, NULL, scope);
    none->doubt = longer ? longer
                  : stray && !within->most
                      ? g_strdup_printf(
                            "the page shows \"%s\", but in nothing that looks like that row", text)
                  : stray || is_open ? g_strdup(within->doubt)
                                     : NULL;
}
