#include "judge/quorum.h"

static Outcome count_votes(const GPtrArray *votes) {
    guint counts[OUTCOME_BLOCK + 1] = {0};
    for (guint i = 0; i < votes->len; i++)
        counts[((const Answer *)votes->pdata[i])->result]++;
    if (counts[OUTCOME_PASS] == votes->len)
        return OUTCOME_PASS;
    return 2 * counts[OUTCOME_FAIL] > votes->len ? OUTCOME_FAIL : OUTCOME_BLOCK;
}

void quorum_decide(const GPtrArray *votes, Answer *answer) {
    static const char *const said[] = {"pass", "fail", "blocked"};
    GString *names = g_string_new(NULL), *note = g_string_new(NULL);
    answer->result = count_votes(votes);
    for (guint i = 0; i < votes->len; i++) {
        const Answer *vote = votes->pdata[i];
        g_string_append_printf(names, "%s%s", i ? ", " : "", vote->by);
        if (votes->len == 1)
            g_string_append(note, vote->note);
        else
            g_string_append_printf(note, "%s%s: %s (%s)", i ? "; " : "", vote->by,
                                   said[vote->result], vote->note);
        if (vote->result == answer->result && !answer->evidence) {
            answer->evidence = g_strdup(vote->evidence);
            if (vote->evidence) {
                answer->expected = g_strdup(vote->expected);
                answer->found = g_strdup(vote->found);
            }
        }
    }
    g_free(answer->by);
    g_free(answer->note);
    answer->by = g_string_free(names, FALSE);
    answer->note = g_string_free(note, FALSE);
}
