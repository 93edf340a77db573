/* Claims about how the page marks something: as struck out, as done, as the page's own name. */
#include "protocol/base/text.h"
#include "protocol/page/claim_parts.h"
#include "protocol/page/collection.h"
#include "protocol/page/naming.h"

#define SAYS_DONE "\\b(done|completed?|finished)\\b|完成"

static gboolean is_struck_text(const Node *node) {
    return node_is_text(node) && node_has_text(node) && node->flags & NODE_STRUCK;
}

Finding *decide_struck(const Question *question, const Place *place) {
    g_autofree char *wanted = text_fold(question->wanted);
    Finding *finding = NULL;
    for (guint p = 0; place && p < place->len; p++) {
        const Node *root = place->pdata[p];
        for (guint i = root->index; i < root->end; i++) {
            const Node *node = snapshot_node(question->snapshot, i);
            if (!node_is_text(node) || !node_has_text(node) || !words_contain(node->text, wanted))
                continue;
            gboolean is_so = is_struck_text(node);
            finding = finding_agree(
                finding,
                decided(question, is_so, node_lines(node),
                        g_strdup(question->claim->negated ? "plain text" : "struck-out text"),
                        g_strdup(is_so ? "struck-out text" : "plain text")));
        }
    }
    return finding ? finding : finding_blocked("\"%s\" is not on the page", question->wanted);
}

static const Node *find_only_checkbox(const Node *row) {
    const Node *found = NULL;
    for (guint i = row->index; i < row->end; i++) {
        const Node *node = snapshot_node(row->snapshot, i);
        if (!node_is_tickable(node) || !(node->flags & (NODE_VISIBLE | NODE_FRONTED)) ||
            node_is_in_fellow_row(node, row))
            continue;
        if (found)
            return NULL;
        found = node;
    }
    return found;
}

/* A checkbox may only select its row, so a tick needs a second sign, and its absence none. */
Finding *decide_done(const Question *question, const Place *place) {
    if (!place)
        return finding_blocked(
            "there is no such item; for a label's value, put the value in quotes");
    const Node *row = place->pdata[0], *box = find_only_checkbox(row);
    g_autofree char *lines = node_lines(row);
    gboolean ticked = box && box->flags & NODE_CHECKED;
    gboolean looks_done =
        node_find_below(row, is_struck_text) || node_has_class(row, "done completed complete");
    if (!box || ticked != looks_done ||
        (!ticked && (node_has_role(row, "row") || words_match(SAYS_DONE, lines))))
        return finding_blocked("the row does not plainly mark whether it is done; say what it "
                               "shows, or that its checkbox is checked");
    g_autofree char *state = node_transcript_line(box);
    return decided(question, ticked, g_strconcat(lines, "\n", state, NULL),
                   g_strdup(question->claim->negated ? "not done" : "done"),
                   g_strdup(ticked ? "done" : "not done"));
}

static gboolean is_main_heading(const Node *node) {
    return node_has_tag(node, "h1") && node_has_text(node) &&
           !node_closest(node, node_is_furniture);
}

/* A page may go by a name that it does not show, so this never fails. */
Finding *decide_page_name(const Question *question) {
    const Snapshot *snapshot = question->snapshot;
    g_autofree char *name = name_normalize(question->wanted);
    const Node *heading = node_find_below(snapshot_node(snapshot, 0), is_main_heading);
    g_autofree char *headline = heading ? node_lines(heading) : NULL;
    if (headline && name_is(headline, name))
        return decided(question, TRUE, g_steal_pointer(&headline), NULL, NULL);
    g_auto(GStrv) parts = g_regex_split(words_get_regex(" [-–—|·•:] "), snapshot->title, 0);
    for (char **part = parts; *part; part++)
        if (name_is(*part, name))
            return decided(question, TRUE, g_strconcat("Title: ", snapshot->title, NULL), NULL,
                           NULL);
    return finding_blocked("neither the title \"%s\" nor the main heading calls this page \"%s\"",
                           snapshot->title, question->wanted);
}
