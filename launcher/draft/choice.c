#include "launcher/draft/choice.h"

#define MOST_STATES 6
#define FARTHEST 5
#define CHOICES_PROVED 2
#define NEW_ADDRESS                                                                                \
    "it is shown at %s, an address that may change; there, let the playbook "                      \
    "`remember the address as NAME`"

typedef gboolean (*Wanted)(const Candidate *candidate, gconstpointer data);

static GPtrArray *list_all(const GPtrArray *pages) {
    GPtrArray *all = g_ptr_array_new();
    for (guint i = 0; i < pages->len; i++)
        g_ptr_array_extend(all, ((const Page *)pages->pdata[i])->candidates, NULL, NULL);
    return all;
}

static const Candidate *find_chosen(const GPtrArray *candidates, Wanted wanted,
                                    gconstpointer data) {
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = candidates->pdata[i];
        if (candidate->is_chosen && (!wanted || wanted(candidate, data)))
            return candidate;
    }
    return NULL;
}

/* A count that the second play upset shows that the list grows from run to run. */
static gboolean is_crowded(const Candidate *candidate) {
    const GPtrArray *others = candidate->page->candidates;
    gboolean grows = FALSE;
    for (guint i = 0; json_flag(candidate->fact, "in_row") && i < others->len; i++) {
        const Candidate *count = others->pdata[i];
        grows |= count->kind == FACT_COUNT && !count->holds_after;
    }
    return grows || json_flag(candidate->fact, "crowded") ||
           json_flag(candidate->page->surveyed, "crowded");
}

static int get_distance(const Candidate *candidate) {
    return (int)json_number(candidate->page->surveyed, "distance");
}

/* What it proves, less what could break it on a later run. The pages on which a flow ends show the
 * record, and those that it began on at most a log of it. Among equals, a page that is loaded
 * anyway wins, then a FAIL over a BLOCK, then the shorter way. */
static int rate(const Candidate *candidate) {
    const Page *page = candidate->page;
    int risk =
        25 * is_crowded(candidate) + 20 * json_flag(candidate->fact, "paged") + 25 * page->has_id;
    return 10 * (int)candidate->kind - risk - 8 * MIN(get_distance(candidate), FARTHEST) +
           6 * (find_chosen(page->candidates, NULL, NULL) != NULL) +
           2 * (candidate->before == OUTCOME_FAIL) - (int)json_number(page->surveyed, "moves");
}

/* Of a row's words, "was closed" says more than "by". */
static gboolean is_better(const Candidate *one, const Candidate *other) {
    int lead = rate(one) - rate(other);
    return lead > 0 ||
           (lead == 0 && one->kind == FACT_WORDS && strlen(one->text) > strlen(other->text));
}

static Candidate *find_best(const GPtrArray *candidates, Wanted wanted, gconstpointer data) {
    Candidate *best = NULL;
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = candidates->pdata[i];
        if (candidate_is_proof(candidate) && wanted(candidate, data) &&
            (!best || is_better(candidate, best)))
            best = candidate;
    }
    return best;
}

/* Chooses the best, unless one that is wanted has been chosen. */
static gboolean cover(const GPtrArray *candidates, Wanted wanted, gconstpointer data) {
    Candidate *best =
        find_chosen(candidates, wanted, data) ? NULL : find_best(candidates, wanted, data);
    if (best)
        best->is_chosen = TRUE;
    return best != NULL;
}

static gboolean looks_at(const Candidate *candidate, gconstpointer subject) {
    return candidate->kind >= FACT_ABSENT && fact_is_about(candidate->fact, subject);
}

static gboolean misses(const Candidate *candidate, gconstpointer subject) {
    return candidate->kind == FACT_ABSENT && looks_at(candidate, subject);
}

static gboolean goes_by(const Candidate *candidate, gconstpointer subject) {
    return strstr(json_text(candidate->page->surveyed, "go"), subject) != NULL;
}

static gboolean looks_at_more(const Candidate *candidate, gconstpointer all) {
    const char *subject = fact_get_subject(candidate->fact);
    return subject && candidate->kind >= FACT_ABSENT && !find_chosen(all, looks_at, subject) &&
           !(candidate->kind <= FACT_HEADING && find_chosen(all, goes_by, subject));
}

static gboolean says(const Candidate *candidate, gconstpointer text) {
    return g_str_equal(candidate->text, text);
}

static gboolean has_turn(const Candidate *candidate, gconstpointer turn) {
    return candidate->kind != FACT_COUNT && candidate->turn == *(const int *)turn;
}

static gboolean has_subject_at(const Candidate *candidate, gconstpointer turn) {
    return candidate->kind >= FACT_ABSENT && has_turn(candidate, turn);
}

static gboolean has_kind(const Candidate *candidate, gconstpointer kind) {
    return candidate->kind == *(const FactKind *)kind;
}

static gboolean failed_before(const Candidate *candidate, G_GNUC_UNUSED gconstpointer unused) {
    return candidate->before == OUTCOME_FAIL;
}

static gboolean is_presence(const Candidate *candidate, G_GNUC_UNUSED gconstpointer unused) {
    return candidate->kind != FACT_ABSENT;
}

/* What was removed may still be named in a log on an earlier page, which says nothing of the
 * record. On a later one, it has moved there. */
static void drop_traces_of_removed(GPtrArray *all) {
    for (guint i = all->len; i-- > 0;) {
        const Candidate *candidate = all->pdata[i];
        const char *subject = fact_get_subject(candidate->fact);
        const Candidate *absence =
            subject && candidate->kind != FACT_ABSENT ? find_best(all, misses, subject) : NULL;
        if (absence && get_distance(candidate) >= get_distance(absence))
            g_ptr_array_remove_index(all, i);
    }
}

static void choose(const GPtrArray *pages) {
    g_autoptr(GPtrArray) all = list_all(pages);
    drop_traces_of_removed(all);
    for (Candidate *best; (best = find_best(all, looks_at_more, all));)
        best->is_chosen = TRUE;
    for (guint i = 0, states = 0; i < all->len && states < MOST_STATES; i++) {
        const Candidate *candidate = all->pdata[i];
        states += candidate->kind == FACT_STATE && cover(all, says, candidate->text);
    }
    for (guint i = 0; i < all->len; i++) {
        const Candidate *candidate = all->pdata[i];
        if (candidate->kind == FACT_ABSENT)
            cover(all, misses, fact_get_subject(candidate->fact));
    }
    /* A step that enters nothing, such as closing an issue, is a change too. */
    for (guint i = 0; i < all->len; i++) {
        const Candidate *candidate = all->pdata[i];
        if (candidate->turn != NO_TURN && !find_best(all, has_subject_at, &candidate->turn))
            cover(all, has_turn, &candidate->turn);
    }
    /* A lost write is then a FAIL, and not a BLOCK. */
    if (find_chosen(all, NULL, NULL))
        cover(all, failed_before, NULL);
    /* A count shows a write that was made twice. */
    for (guint i = 0; i < pages->len; i++) {
        const GPtrArray *own = ((const Page *)pages->pdata[i])->candidates;
        if (find_chosen(own, NULL, NULL))
            cover(own, has_kind, &(FactKind){FACT_COUNT});
    }
}

void choice_narrow(GPtrArray *pages) {
    g_autoptr(GPtrArray) all = list_all(pages), rest = g_ptr_array_new();
    g_ptr_array_extend(rest, pages, NULL, NULL);
    for (guint i = 0; i < all->len; i++) {
        Candidate *candidate = all->pdata[i];
        candidate->holds_after = TRUE;
        candidate->before = OUTCOME_FAIL;
    }
    for (int round = 0; round < CHOICES_PROVED; round++) {
        choose(rest);
        for (guint i = rest->len; i-- > 0;)
            if (find_chosen(((const Page *)rest->pdata[i])->candidates, NULL, NULL))
                g_ptr_array_remove_index(rest, i);
    }
    for (guint i = 0; i < all->len; i++)
        ((Candidate *)all->pdata[i])->is_chosen = FALSE;
    for (guint i = 0; i < rest->len; i++)
        g_ptr_array_remove(pages, rest->pdata[i]);
}

char *choice_format_status(Language language) {
    return claim_format(&(Claim){CLAIM_STATUS, .value = &(Value){"200", TRUE}}, language);
}

/* An absence alone would hold on the wrong page too. */
static char *anchor(const Page *page, const char *absence, Language language) {
    g_autofree char *sign = choice_format_status(language);
    for (guint i = 0; i < page->candidates->len; i++) {
        const Candidate *title = page->candidates->pdata[i];
        if (title->kind == FACT_TITLE && title->holds_after) {
            g_free(sign);
            sign = g_strdup(title->text);
        }
    }
    g_autoptr(Check) both = check_parse(sign, NULL), second = check_parse(absence, NULL);
    if (!both || !second)
        return g_strdup(absence);
    g_ptr_array_add(both->claims, g_ptr_array_steal_index(second->claims, 0));
    return check_format(both, language);
}

static cJSON *list_checks(const Page *page, Language language) {
    g_autoptr(GPtrArray) checks = g_ptr_array_new_with_free_func(g_free);
    if (page->was_missing)
        g_ptr_array_add(checks, choice_format_status(language));
    gboolean is_anchored = find_chosen(page->candidates, is_presence, NULL) != NULL;
    for (int kind = FACT_VALUE; kind > FACT_TITLE; kind--)
        for (guint i = 0; i < page->candidates->len; i++) {
            const Candidate *candidate = page->candidates->pdata[i];
            if (candidate->is_chosen && (int)candidate->kind == kind)
                g_ptr_array_add(checks, is_anchored || checks->len
                                            ? g_strdup(candidate->text)
                                            : anchor(page, candidate->text, language));
        }
    return json_from_lines(checks);
}

cJSON *choice_make(GPtrArray *pages, const cJSON *trace) {
    choose(pages);
    cJSON *steps = cJSON_CreateArray();
    for (guint i = 0; i < pages->len; i++) {
        const Page *page = pages->pdata[i];
        if (find_chosen(page->candidates, NULL, NULL))
            cJSON_AddItemToArray(
                steps,
                json_object_new("so", "go", json_text(page->surveyed, "go"), "checks",
                                list_checks(page, (Language)json_number(trace, "language"))));
    }
    return steps;
}

/* The last page on which the flow saw it as text, or NULL. */
static const cJSON *find_sighting(const cJSON *trace, const char *subject) {
    const cJSON *last = NULL, *seen = NULL, *fact = NULL;
    cJSON_ArrayForEach (seen, json_get(trace, "pages"))
        cJSON_ArrayForEach (fact, json_get(seen, "facts"))
            if (json_number(fact, "kind") == FACT_SHOWN && fact_is_about(fact, subject))
                last = seen;
    return last;
}

static char *explain_gap(const GPtrArray *all, const cJSON *trace, const char *subject) {
    const Candidate *old = NULL, *passing = NULL;
    for (guint i = 0; i < all->len; i++) {
        const Candidate *candidate = all->pdata[i];
        if (candidate->kind < FACT_SHOWN || !looks_at(candidate, subject))
            continue;
        passing = candidate;
        if (candidate->holds_after && (!old || rate(candidate) > rate(old)))
            old = candidate;
    }
    const cJSON *seen = find_sighting(trace, subject);
    if (old)
        return g_strdup_printf("`%s` held before the flow too, so a lost write would pass it; put "
                               "{unique} in the value, or reset it in Setup",
                               old->text);
    if (seen && !json_string(seen, "remembered_as") && seen_has_id(seen))
        return g_strdup_printf(NEW_ADDRESS, json_text(seen, "address"));
    if (passing)
        return g_strdup_printf("`%s` held after the first play, and not after the second",
                               passing->text);
    if (seen && json_number(seen, "changes") == json_number(trace, "changes"))
        return g_strdup_printf(
            "the flow saw it at %s, but a fresh load does not show it: the app "
            "may not be storing it. If the flow deletes it, let it do so in the record's row",
            json_text(seen, "address"));
    return g_strdup("none of the flow's pages shows it in the end; name one that does with --page");
}

cJSON *choice_list_uncovered(GPtrArray *pages, const cJSON *trace) {
    g_autoptr(GPtrArray) all = list_all(pages);
    cJSON *uncovered = cJSON_CreateArray();
    const cJSON *subject = NULL;
    cJSON_ArrayForEach (subject, json_get(trace, "subjects")) {
        const char *pattern = json_text(subject, "pattern");
        if (!json_flag(subject, "entered") || !json_string(subject, "parameter") ||
            find_chosen(all, looks_at, pattern) || find_chosen(all, goes_by, pattern))
            continue;
        g_autofree char *why = explain_gap(all, trace, pattern);
        cJSON_AddItemToArray(
            uncovered,
            json_object_new("ss", "parameter", json_text(subject, "parameter"), "why", why));
    }
    return uncovered;
}

void choice_note_unreached(GPtrArray *pages, GPtrArray *lines) {
    g_autoptr(GPtrArray) all = list_all(pages);
    for (guint i = 0; i < all->len; i++) {
        const Candidate *candidate = all->pdata[i];
        if (candidate->kind == FACT_STATE && candidate->page->has_id && !candidate->holds_after &&
            !find_chosen(all, says, candidate->text))
            g_ptr_array_add(lines,
                            g_strdup_printf("No check for `%s`: " NEW_ADDRESS ".", candidate->text,
                                            json_text(candidate->page->surveyed, "address")));
    }
}
