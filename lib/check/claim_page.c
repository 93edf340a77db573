/* Claims about the document as a whole, and about addresses. */
#include "lib/base/url.h"
#include "lib/check/compare.h"
#include "lib/check/health.h"
#include "lib/check/verdict.h"
#include "lib/page/model/naming.h"

static Verdict *decide_address(const Question *question, const char *url, const char *evidence) {
    const char *wanted = question->wanted;
    const Claim *claim = question->claim;
    gboolean is_whole =
        strstr(wanted, "://") || !strstr(url, "://") || claim->comparison == COMPARE_CONTAINS;
    g_autofree char *shown = g_strdup(is_whole ? url : url_after_origin(url));
    if (claim->comparison == COMPARE_EQUAL && !strpbrk(wanted, "?#"))
        shown[strcspn(shown, "?#")] = '\0';
    g_autofree char *plain = g_uri_unescape_string(shown, NULL);
    if (claim->comparison == COMPARE_MATCHES) {
        Verdict *verdict = verdict_compare(question, shown, g_strdup(evidence));
        if (verdict->truth != TRUTH_NO)
            return verdict;
        verdict_free(verdict);
        return verdict_compare(question, url, g_strdup(evidence));
    }
    gboolean is_so = FALSE;
    for (const char *const *form = (const char *[]){shown, plain, NULL}; *form; form++) {
        g_autofree char *doubt = NULL, *slashed = g_strconcat(wanted, "/", NULL);
        if (claim->comparison == COMPARE_EQUAL)
            is_so |= g_str_equal(*form, wanted) || g_str_equal(*form, slashed);
        else if (g_utf8_validate(*form, -1, NULL))
            is_so |= claim_compare(claim, wanted, *form, "en", &doubt) != TRUTH_NO;
    }
    return verdict_new(is_so, g_strdup(evidence), claim_describe_wanted(claim, wanted),
                       g_strdup(shown));
}

static gboolean has_base(const Node *node) {
    return node_attribute(node, "base address") != NULL;
}

static char *find_destination(const Node *link) {
    const char *href =
        node_has_tag(link, "a") && node_is_present(link) ? node_attribute(link, "href") : NULL;
    if (!href || g_str_equal(href, "#") || g_str_has_prefix(href, "javascript:"))
        return NULL;
    const Node *root = node_closest(link, has_base);
    return url_resolve(root ? node_attribute(root, "base address") : link->snapshot->url, href,
                       NULL);
}

char *link_transcript_line(const Node *link) {
    g_autofree char *url = find_destination(link);
    g_autofree char *line = url ? node_transcript_line(link) : NULL;
    return url ? g_strconcat(line, " → ", url, NULL) : NULL;
}

Verdict *decide_link(const Question *question, const Node *link) {
    g_autofree char *url = find_destination(link), *line = link_transcript_line(link);
    if (!url)
        return verdict_unknown("it states no address, so only a click could tell where it leads");
    /* A path alone means one of this site. */
    if (!strchr(question->wanted, ':') &&
        !url_is_on(url, (const char *const[]){question->snapshot->url, NULL}))
        return verdict_new(TRUTH_NO, g_steal_pointer(&line),
                           claim_describe_wanted(question->claim, question->wanted), g_strdup(url));
    return decide_address(question, url, line);
}

static gboolean is_main_heading(const Node *node) {
    return node_has_tag(node, "h1") && node_has_text(node) && !node_closest(node, node_is_chrome);
}

/* A page may go by a name that it does not show, so this is never NO. */
static Verdict *decide_page_name(const Question *question) {
    const Snapshot *snapshot = question->snapshot;
    g_autofree char *name = name_normalize(question->wanted);
    const Node *heading = node_find_below(snapshot_node(snapshot, 0), is_main_heading);
    g_autofree char *headline = heading ? node_lines(heading) : NULL;
    char *evidence = name_is(headline, name) ? g_steal_pointer(&headline) : NULL;
    g_auto(GStrv) parts = g_regex_split(words_get_regex(" [-–—|·•:] "), snapshot->title, 0);
    for (char **part = parts; *part && !evidence; part++)
        evidence = name_is(*part, name) ? g_strconcat("Title: ", snapshot->title, NULL) : NULL;
    return evidence ? verdict_new(TRUTH_YES, evidence, g_strdup(question->wanted),
                                  g_strdup(question->wanted))
                    : verdict_unknown(
                          "neither the title \"%s\" nor the main heading calls this page \"%s\"",
                          snapshot->title, question->wanted);
}

Verdict *decide_document(const Question *question) {
    const Snapshot *snapshot = question->snapshot;
    g_autofree char *status = g_strdup_printf("%d", snapshot->status);
    switch (question->claim->kind) {
    case CLAIM_TITLE:
        return verdict_compare(question, snapshot->title,
                               g_strstrip(g_strconcat("Title: ", snapshot->title, NULL)));
    case CLAIM_ADDRESS: {
        g_autofree char *line = g_strconcat("Address: ", snapshot->url, NULL);
        return decide_address(question, snapshot->url, line);
    }
    case CLAIM_STATUS:
        return verdict_compare(question, status, g_strconcat("Status: ", status, NULL));
    case CLAIM_PAGE_NAME:
        return decide_page_name(question);
    default: {
        gboolean asks = snapshot_asks_to_sign_in(snapshot);
        return verdict_about_thing(asks, quote_place(question_place(question)),
                                   g_strdup("sign-in form"), g_strdup(asks ? "one" : "none"));
    }
    }
}
