/* A page repeats what was searched for, whether or not it found anything. */
#include "lib/base/text.h"
#include "lib/check/verdict.h"
#include "lib/page/model/search.h"

/* `No results for "Ada"` may be drawn as a row. */
static gboolean is_quoted(const Hit *hit, const char *text) {
    g_autofree char *line = hit_quote(hit), *folded = text_fold(line), *wanted = text_fold(text);
    g_autofree char *escaped = g_regex_escape_string(wanted, -1);
    g_autofree char *pattern = g_strdup_printf("[\"'«「『] ?%s ?[\"'»」』]", escaped);
    return g_regex_match_simple(pattern, folded, 0, 0);
}

const char *doubt_echoed_hit(const Hit *hit, const char *text) {
    if (!snapshot_was_given(hit->first->snapshot, text))
        return NULL;
    const Record *record = node_get_record(hit->first);
    gboolean is_found = record && record->truth == TRUTH_YES &&
                        record->collection->truth == TRUTH_YES && !is_quoted(hit, text);
    return is_found ? NULL : "may only be an echo of what the judge entered";
}

static gboolean is_in_list(const Region *region) {
    return region && (region->kind >= REGION_LIST || is_in_list(region->within));
}

char *doubt_echo(const Question *question) {
    const Claim *claim = question->claim;
    const Snapshot *snapshot = question->snapshot;
    if (!snapshot->own_inputs || claim->kind == CLAIM_SHOWS || claim->kind == CLAIM_TIMES ||
        claim->kind == CLAIM_COUNT || claim->kind == CLAIM_STATUS)
        return NULL;
    if (claim->kind == CLAIM_STATE && claim->state == CONTROL_CHECKED && !is_in_list(claim->region))
        return g_strdup("the judge's own input may have ticked it; check it in a step without one");
    g_autofree char *name = claim->kind == CLAIM_EXISTS && claim->target->name
                                ? value_resolve(claim->target->name, question->values, NULL)
                                : NULL;
    const char *text = name ? name : question->wanted;
    return !is_in_list(claim->region) && snapshot_was_given(snapshot, text)
               ? g_strdup_printf("\"%s\" may only be an echo of what the judge entered; look for "
                                 "it in the list or the table",
                                 text)
               : NULL;
}
