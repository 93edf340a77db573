/* Claims about how the page marks something: as struck out, or as done. */
#include "lib/check/verdict.h"
#include "lib/page/model/hints.h"
#include "lib/page/model/naming.h"
#include "lib/page/snapshot/hits.h"

static gboolean is_struck_text(const Node *node) {
    return node_is_text(node) && node_has_text(node) && node->flags & NODE_STRUCK;
}

Verdict *decide_struck(const Question *question) {
    const Place *place = question->meaning->least;
    g_autoptr(GArray) hits = place ? place_find_hits(place, question->wanted) : NULL;
    Verdict *verdict = NULL;
    for (guint i = 0; hits && i < hits->len; i++) {
        const Hit *hit = &g_array_index(hits, Hit, i);
        gboolean is_so = is_struck_text(hit->first);
        if (hit->match == MATCH_WHOLE && is_so == is_struck_text(hit->last))
            verdict = verdict_agree(
                verdict, verdict_new(is_so, node_lines(hit->first), g_strdup("struck out"),
                                     g_strdup(is_so ? "struck-out text" : "plain text")));
    }
    return verdict ? verdict : verdict_unknown("\"%s\" is not on the page", question->wanted);
}

static const Node *find_only_checkbox(const Node *row) {
    const Node *found = NULL;
    for (guint i = row->index; i < row->end; i++) {
        const Node *node = snapshot_node(row->snapshot, i);
        if (!node_is_tickable(node) || !node_is_present(node) || node_is_in_other_row(node, row))
            continue;
        if (found)
            return NULL;
        found = node;
    }
    return found;
}

/* A checkbox may only select its row, so a tick needs a second sign, and its absence none. */
Verdict *decide_done(const Question *question) {
    const Place *place = question->meaning->least;
    if (!place)
        return verdict_unknown(
            "there is no such item; for a label's value, put the value in quotes");
    const Node *row = place->pdata[0], *box = find_only_checkbox(row);
    g_autofree char *lines = node_lines(row);
    gboolean ticked = box && box->flags & NODE_CHECKED;
    gboolean looks_done =
        node_find_below(row, is_struck_text) || node_has_class(row, hint_words("done"));
    if (!box || ticked != looks_done ||
        (!ticked && (node_has_role(row, "row") || hint_in_text("done", lines))))
        return verdict_unknown("the row does not plainly mark whether it is done; say what it "
                               "shows, or that its checkbox is checked");
    g_autofree char *state = node_transcript_line(box);
    return verdict_new(ticked, g_strconcat(lines, "\n", state, NULL), g_strdup("done"),
                       g_strdup(ticked ? "done" : "not done"));
}
