#include "launcher/draft/candidates.h"

#define MOST_OF_A_KIND 8

gboolean seen_has_id(const cJSON *seen) {
    return !g_str_equal(json_text(seen, "place"), json_text(seen, "address"));
}

static const cJSON *find_by(const cJSON *array, const char *key, const char *text) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, array)
        if (g_strcmp0(json_text(item, key), text) == 0)
            return item;
    return NULL;
}

static gboolean has_row(const cJSON *seen, const char *subject) {
    const cJSON *fact = NULL;
    cJSON_ArrayForEach (fact, json_get(seen, "facts"))
        if (json_flag(fact, "in_row") && fact_is_about(fact, subject))
            return TRUE;
    return FALSE;
}

static gboolean is_at(const cJSON *seen, const Page *page) {
    return g_strcmp0(json_text(seen, "place"), page->place) == 0;
}

static gboolean held_on(const cJSON *seen, const Candidate *candidate) {
    /* A box that is not ticked is news only where it was ticked. */
    const char *opposite = json_string(candidate->fact, "opposite");
    if (opposite)
        return !find_by(json_get(seen, "facts"), "text", opposite);
    return candidate->kind == FACT_ABSENT
               ? !has_row(seen, fact_get_subject(candidate->fact))
               : find_by(json_get(seen, "facts"), "text", candidate->text) != NULL;
}

/* Some apps change things by a plain link, so with no change at all every look but the last counts.
 */
static gboolean precedes_change(const cJSON *seen, const cJSON *trace) {
    double changes = json_number(trace, "changes");
    return changes > 0 ? json_number(seen, "changes") < changes : seen->next != NULL;
}

static gboolean was_entered(const Candidate *candidate, const cJSON *trace) {
    return json_flag(
        find_by(json_get(trace, "subjects"), "pattern", fact_get_subject(candidate->fact)),
        "entered");
}

static int find_turn(const Candidate *candidate, const cJSON *trace) {
    /* What the flow did not enter must have been there from the start, to be missed. */
    gboolean is_old = candidate->kind == FACT_ABSENT && !was_entered(candidate, trace);
    int turn = NO_TURN;
    const cJSON *seen = NULL;
    cJSON_ArrayForEach (seen, json_get(trace, "pages"))
        if (is_at(seen, candidate->page) && precedes_change(seen, trace) &&
            !(is_old && json_number(seen, "changes") > 0) && !held_on(seen, candidate))
            turn = (int)json_number(seen, "changes");
    return turn;
}

/* A row that the flow left standing, and that a reload loses, is a bug and not an expectation. */
static gboolean was_removed(const Candidate *candidate, const cJSON *trace) {
    const char *pattern = fact_get_subject(candidate->fact);
    const cJSON *subject = find_by(json_get(trace, "subjects"), "pattern", pattern), *seen = NULL;
    cJSON_ArrayForEach (seen, json_get(trace, "pages"))
        if (!precedes_change(seen, trace) && is_at(seen, candidate->page) && has_row(seen, pattern))
            return FALSE;
    return !has_row(candidate->page->surveyed, pattern) &&
           ((json_flag(subject, "named") && candidate->turn != NO_TURN) ||
            (json_string(subject, "parameter") && !json_flag(subject, "entered")));
}

/* Then the page loses it whenever the list does. */
static gboolean is_said_of_list(const Candidate *candidate) {
    const cJSON *fact = NULL;
    cJSON_ArrayForEach (fact, json_get(candidate->page->surveyed, "facts"))
        if (json_number(fact, "kind") == FACT_LISTED &&
            fact_is_about(fact, fact_get_subject(candidate->fact)))
            return TRUE;
    return FALSE;
}

static gboolean may_be_flows_doing(const Candidate *candidate, const cJSON *trace) {
    if (candidate->kind == FACT_ABSENT)
        return was_removed(candidate, trace);
    if (candidate->kind < FACT_SHOWN)
        return candidate->kind <= FACT_COUNT || candidate->turn != NO_TURN;
    return was_entered(candidate, trace) &&
           !(candidate->kind == FACT_SHOWN && is_said_of_list(candidate));
}

static void page_free(Page *page) {
    g_ptr_array_unref(page->candidates);
    g_free(page);
}

/* A link from a search may carry the way back in its query. */
static const cJSON *find_seen(const cJSON *surveyed, const cJSON *trace) {
    const char *url = json_text(surveyed, "url");
    const cJSON *seen = find_by(json_get(trace, "pages"), "url", url);
    g_autofree char *bare = g_strndup(url, strcspn(url, "?"));
    return seen || json_number(surveyed, "moves") == 0
               ? seen
               : find_by(json_get(trace, "pages"), "url", bare);
}

static Page *page_new(cJSON *surveyed, const cJSON *trace) {
    const cJSON *seen = find_seen(surveyed, trace);
    Page *page = g_new0(Page, 1);
    *page = (Page){surveyed, json_string(seen, "place"), g_ptr_array_new_with_free_func(g_free)};
    const cJSON *start =
        find_by(json_get(trace, "pages"), "address", json_text(surveyed, "address"));
    page->has_id = seen_has_id(start) && !json_string(start, "remembered_as");
    guint counts[FACT_VALUE + 1] = {0};
    const cJSON *fact = NULL;
    cJSON_ArrayForEach (fact, json_get(surveyed, "facts")) {
        Candidate candidate = {page, fact, json_text(fact, "text"),
                               (FactKind)CLAMP(json_number(fact, "kind"), FACT_TITLE, FACT_VALUE),
                               OUTCOME_BLOCK};
        candidate.turn = find_turn(&candidate, trace);
        if (may_be_flows_doing(&candidate, trace) &&
            (candidate.kind >= FACT_STATE || counts[candidate.kind]++ < MOST_OF_A_KIND))
            g_ptr_array_add(page->candidates, g_memdup2(&candidate, sizeof candidate));
    }
    return page;
}

static gboolean is_worth_judging(const Page *page) {
    for (guint i = 0; i < page->candidates->len; i++)
        if (((const Candidate *)page->candidates->pdata[i])->kind > FACT_COUNT)
            return TRUE;
    return FALSE;
}

GPtrArray *candidates_gather(const cJSON *surveyed, const cJSON *trace) {
    GPtrArray *pages = g_ptr_array_new_with_free_func((GDestroyNotify)page_free);
    cJSON *one = NULL;
    cJSON_ArrayForEach (one, surveyed) {
        g_ptr_array_add(pages, page_new(one, trace));
        if (!is_worth_judging(pages->pdata[pages->len - 1]))
            g_ptr_array_remove_index(pages, pages->len - 1);
    }
    return pages;
}

static gboolean held_at_first(const Candidate *candidate, const cJSON *trace) {
    const cJSON *seen = NULL;
    cJSON_ArrayForEach (seen, json_get(trace, "pages"))
        if (is_at(seen, candidate->page) && json_number(seen, "changes") == 0 &&
            precedes_change(seen, trace))
            return held_on(seen, candidate);
    return candidate->kind == FACT_ABSENT;
}

void candidates_assume(GPtrArray *pages, const cJSON *trace) {
    for (guint i = 0; i < pages->len; i++) {
        const Page *page = pages->pdata[i];
        for (guint j = 0; j < page->candidates->len; j++) {
            Candidate *candidate = page->candidates->pdata[j];
            /* Only a second play tells which figures stay. */
            candidate->holds_after =
                candidate->kind != FACT_COUNT && candidate->kind != FACT_FIGURE;
            candidate->before = held_at_first(candidate, trace) ? OUTCOME_PASS
                                : candidate->turn == NO_TURN    ? OUTCOME_BLOCK
                                                                : OUTCOME_FAIL;
        }
    }
}

void candidates_retrace(GPtrArray *pages, const cJSON *trace) {
    for (guint i = 0; i < pages->len; i++) {
        const Page *page = pages->pdata[i];
        /* Its id is that of what the first play made, which will go on looking right. */
        gboolean is_stale = page->has_id && !find_by(json_get(trace, "pages"), "address",
                                                     json_text(page->surveyed, "address"));
        for (guint j = 0; j < page->candidates->len; j++) {
            Candidate *candidate = page->candidates->pdata[j];
            candidate->turn = find_turn(candidate, trace);
            candidate->holds_after &= !is_stale;
        }
    }
}

gboolean candidate_is_proof(const Candidate *candidate) {
    gboolean is_new = candidate->before != OUTCOME_PASS;
    /* What the flow adds and then deletes is absent before it too. */
    gboolean came_back = candidate->turn > 0;
    if (!candidate->holds_after)
        return FALSE;
    switch (candidate->kind) {
    case FACT_TITLE:
        return FALSE;
    case FACT_COUNT:
        return is_new;
    case FACT_FIGURE:
        return is_new && candidate->turn != NO_TURN;
    case FACT_ABSENT:
    case FACT_GONE:
        return candidate->before == OUTCOME_FAIL || came_back;
    default:
        return (is_new || came_back) &&
               (candidate->kind >= FACT_SHOWN || candidate->turn != NO_TURN);
    }
}
