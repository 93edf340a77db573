#include "protocol/base/url.h"
#include "protocol/page/claim_parts.h"
#include "protocol/page/collection.h"
#include "protocol/page/compare.h"
#include "protocol/page/find.h"
#include "protocol/page/health.h"

static Finding *decide_address(const Question *question) {
    const char *url = question->snapshot->url, *wanted = question->wanted;
    const Claim *claim = question->claim;
    gboolean is_whole = strstr(wanted, "://") || claim->comparison == COMPARE_CONTAINS;
    g_autofree char *shown = g_strdup(is_whole ? url : url_after_origin(url));
    if (claim->comparison == COMPARE_EQUAL && !strpbrk(wanted, "?#"))
        shown[strcspn(shown, "?#")] = '\0';
    g_autofree char *plain = g_uri_unescape_string(shown, NULL);
    gboolean is_so = FALSE;
    for (const char *const *form = (const char *[]){shown, plain, NULL}; *form; form++) {
        g_autofree char *doubt = NULL, *slashed = g_strconcat(wanted, "/", NULL);
        if (claim->comparison == COMPARE_EQUAL)
            is_so |= g_str_equal(*form, wanted) || g_str_equal(*form, slashed);
        else if (g_utf8_validate(*form, -1, NULL))
            is_so |= claim_compare(claim, wanted, *form, "en", &doubt) != TRUTH_NO;
    }
    return decided(question, is_so, g_strconcat("Address: ", url, NULL),
                   claim_describe_wanted(claim, wanted), g_strdup(shown));
}

/* With no such list or row in sight: the words that could be in one which was not recognised. */
static char *find_stray_item(const Question *question) {
    const Region *region = question->claim->region;
    g_autofree char *text = region->kind == REGION_ROW && region->name
                                ? value_resolve(region->name, question->values, NULL)
                            : !region->name && question->claim->kind != CLAIM_COUNT
                                ? g_strdup(question->wanted)
                                : NULL;
    g_autofree char *wanted = text ? name_normalize(text) : NULL;
    g_autoptr(GPtrArray) content = content_place(question);
    const Node *root = content->pdata[0];
    if (region->within && region->within->kind >= REGION_LIST)
        return NULL;
    for (guint i = root->index; wanted && *wanted && i < root->end; i++) {
        const Node *node = snapshot_node(question->snapshot, i);
        if (node_is_text(node) && node_has_text(node) && name_is(node->text, wanted) &&
            !node_closest(node, node_is_beside_lists) &&
            !(region->ordinal && node_find_row(question->snapshot, node)))
            return g_steal_pointer(&text);
    }
    return NULL;
}

Finding *claim_decide(const Question *question, const Place *place) {
    g_autofree char *stray =
        !place && is_listing(question->claim->region) ? find_stray_item(question) : NULL;
    if (stray)
        return finding_blocked(
            "the page shows \"%s\", but in nothing that looks like a list or row", stray);
    const Snapshot *snapshot = question->snapshot;
    g_autofree char *status = g_strdup_printf("%d", snapshot->status);
    switch (question->claim->kind) {
    case CLAIM_SHOWS:
        return decide_shows(question, place);
    case CLAIM_LABELLED:
        return decide_labelled(question, place);
    case CLAIM_COUNT:
        return decide_count(question, place);
    case CLAIM_ITEM_TEXT:
        return decide_item(question, place);
    case CLAIM_TIMES:
        return decide_times(question, place);
    case CLAIM_EVERY:
        return decide_every(question, place);
    case CLAIM_SORTED:
        return decide_sorted(question, place);
    case CLAIM_STRUCK:
        return decide_struck(question, place);
    case CLAIM_DONE:
        return decide_done(question, place);
    case CLAIM_PAGE_NAME:
        return decide_page_name(question);
    case CLAIM_ORDER:
        return decide_order(question, place);
    case CLAIM_TITLE:
        return decide_value(question, snapshot->title,
                            g_strstrip(g_strconcat("Title: ", snapshot->title, NULL)));
    case CLAIM_ADDRESS:
        return decide_address(question);
    case CLAIM_STATUS:
        return decide_value(question, status, g_strconcat("Status: ", status, NULL));
    case CLAIM_SIGN_IN:
        return decided(question, snapshot_asks_to_sign_in(snapshot), quote_place(place),
                       g_strdup(question->claim->negated ? "no sign-in form" : "a sign-in form"),
                       g_strdup(question->claim->negated ? "one" : "none"));
    default:
        return decide_target(question, place);
    }
}
