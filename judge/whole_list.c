#include "judge/whole_list.h"

#include "judge/walk.h"
#include "lib/check/total.h"
#include "lib/language/sentence.h"
#include "lib/page/query/region.h"

typedef struct {
    Walk *walk;
    GError *obstacle;
    char *summary; /* a line of the transcript */
} Outing;

struct WholeLists {
    Visit *visit;
    GHashTable *outings; /* by the region's exact form */
};

static void outing_free(Outing *outing) {
    g_clear_pointer(&outing->walk, walk_free);
    g_clear_error(&outing->obstacle);
    g_free(outing->summary);
    g_free(outing);
}

WholeLists *whole_lists_new(Visit *visit) {
    WholeLists *lists = g_new(WholeLists, 1);
    *lists = (WholeLists){
        visit, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)outing_free)};
    return lists;
}

void whole_lists_free(WholeLists *lists) {
    g_hash_table_unref(lists->outings);
    g_free(lists);
}

static const Outing *get_outing(WholeLists *lists, const Region *region) {
    Visit *visit = lists->visit;
    g_autofree char *name = region_format(region, LANGUAGE_ENGLISH);
    Outing *outing = g_hash_table_lookup(lists->outings, name);
    if (outing)
        return outing;
    outing = g_new0(Outing, 1);
    visit->has_walked = TRUE;
    outing->walk = walk_new(visit->judge, visit->route, region, &outing->obstacle);
    const GPtrArray *rows = outing->walk ? outing->walk->rows : NULL;
    if (rows) {
        outing->summary = g_strdup_printf("Rows in all of %s: %u", name, rows->len);
        g_string_append_printf(visit->transcript, "\n%s\n", outing->summary);
    }
    for (guint i = 0; rows && i < rows->len; i++)
        g_string_append_printf(visit->transcript, "%s\n", (const char *)rows->pdata[i]);
    g_hash_table_insert(lists->outings, g_steal_pointer(&name), outing);
    return outing;
}

static Finding *evaluate(const Visit *visit, const Snapshot *snapshot, Claim claim) {
    g_autoptr(GPtrArray) claims = g_ptr_array_new();
    g_autoptr(GPtrArray) checks = g_ptr_array_new();
    Check check = {.claims = claims};
    g_ptr_array_add(claims, &claim);
    g_ptr_array_add(checks, &check);
    g_autoptr(GPtrArray) findings = checks_evaluate(snapshot, checks, visit->judge->values);
    return g_ptr_array_steal_index(findings, 0);
}

static Finding *quote_view(const Visit *visit, const Snapshot *snapshot, Finding *finding) {
    g_autofree char *text = snapshot_to_text(snapshot);
    if (finding->evidence && !strstr(visit->transcript->str, finding->evidence))
        g_string_append_printf(visit->transcript, "\nOn the way:\n%s", text);
    return finding;
}

/* Each view must be sure of its own number of rows, and of what they are called. */
static Finding *doubt_views(const Visit *visit, const Walk *walk, Claim claim) {
    for (guint i = 0; i < walk->views->len; i++) {
        const Snapshot *view = walk->views->pdata[i];
        g_autoptr(GPtrArray) meanings = region_read(view, claim.region, visit->judge->values, NULL);
        const Collection *list = ((const Meaning *)meanings->pdata[0])->collection;
        g_autofree char *drawn = g_strdup_printf("%u", list->records->len);
        g_autoptr(Value) count = value_new(drawn);
        count->is_number = TRUE;
        g_autoptr(Finding) finding =
            evaluate(visit, view,
                     (Claim){CLAIM_COUNT, .region = claim.region, .value = count,
                             .noun = claim.noun, .is_drawn = TRUE});
        if (finding->outcome != OUTCOME_PASS)
            return finding_blocked(finding->note);
    }
    return NULL;
}

static Finding *decide_total(const Visit *visit, const Outing *outing, Claim claim) {
    Finding *doubt = doubt_views(visit, outing->walk, claim);
    if (doubt)
        return doubt;
    const char *language = ((const Snapshot *)outing->walk->views->pdata[0])->language;
    return total_evaluate(outing->walk->rows->len, outing->summary, &claim, language,
                          visit->judge->values);
}

/* One view proves a presence, or disproves an absence or `every`. The opposite takes them all. */
static Finding *decide_across(const Visit *visit, const Outing *outing, Claim claim) {
    Outcome decisive = claim.negated || claim.kind == CLAIM_EVERY ? OUTCOME_FAIL : OUTCOME_PASS;
    g_autoptr(Finding) others = NULL;
    for (guint i = 0; i < outing->walk->views->len; i++) {
        const Snapshot *view = outing->walk->views->pdata[i];
        g_autoptr(Finding) finding = evaluate(visit, view, claim);
        if (finding->outcome == decisive)
            return quote_view(visit, view, g_steal_pointer(&finding));
        if (!others || finding->outcome == OUTCOME_BLOCK) {
            g_clear_pointer(&others, finding_free);
            others = g_steal_pointer(&finding);
        }
    }
    if (others->outcome != OUTCOME_BLOCK) {
        g_free(others->evidence);
        others->evidence = g_strdup(outing->summary);
    }
    return g_steal_pointer(&others);
}

Finding *whole_lists_decide(WholeLists *lists, const Claim *claim) {
    const Visit *visit = lists->visit;
    if (visit->route->stays)
        return finding_blocked("the whole list is read only in a step that opens a page");
    Region region = *claim->region;
    region.is_whole = FALSE;
    const Outing *outing = get_outing(lists, &region);
    if (!outing->walk) {
        g_autofree char *why =
            g_strconcat("the whole list could not be read: ", outing->obstacle->message, NULL);
        return finding_blocked(why);
    }
    Claim plain = *claim;
    plain.region = &region;
    const Snapshot *first = outing->walk->views->pdata[0];
    if (!outing->walk->rows)
        return quote_view(visit, first, evaluate(visit, first, plain));
    plain.is_drawn = TRUE;
    return (claim->kind == CLAIM_COUNT ? decide_total : decide_across)(visit, outing, plain);
}

Finding *whole_lists_read_both_ways(WholeLists *lists, const Claim *claim, Finding *blocked) {
    const Visit *visit = lists->visit;
    if (claim->is_drawn || !claim_can_be_walked(claim) || visit->route->stays ||
        json_flag(visit->judge->job->order, "first_look_only"))
        return blocked;
    Claim on_page = *claim;
    on_page.is_drawn = TRUE;
    g_autoptr(Finding) plain = evaluate(visit, visit->reading->snapshot, *claim);
    g_autoptr(Finding) drawn = evaluate(visit, visit->reading->snapshot, on_page);
    if (plain->outcome != OUTCOME_BLOCK || drawn->outcome == OUTCOME_BLOCK)
        return blocked;
    g_autoptr(Finding) whole = whole_lists_decide(lists, claim);
    if (whole->outcome == OUTCOME_BLOCK)
        return blocked;
    finding_free(blocked);
    if (whole->outcome == drawn->outcome)
        return g_steal_pointer(&whole);
    return finding_blocked(whole->outcome == OUTCOME_PASS
                               ? "it holds for the whole list, but not on this page; say `the "
                                 "whole list` or `the whole table`"
                               : "it holds on this page, but not for the whole list; if that is "
                                 "meant, add `on this page`");
}
