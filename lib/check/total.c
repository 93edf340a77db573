#include "lib/check/total.h"

#include "lib/check/compare.h"
#include "lib/check/verdict.h"

Finding *total_evaluate(guint total, const char *evidence, const Claim *claim, const char *language,
                        GHashTable *values) {
    g_autoptr(GError) error = NULL;
    g_autofree char *wanted = claim_resolve(claim, language, values, &error);
    if (!wanted)
        return finding_blocked(error->message);
    g_autofree char *count = g_strdup_printf("%u", total);
    g_autoptr(Verdict) verdict = verdict_new(TRUTH_UNKNOWN, g_strdup(evidence),
                                             claim_describe_wanted(claim, wanted), g_strdup(count));
    verdict->truth = claim_compare(claim, wanted, count, language, &verdict->doubt);
    return verdict_conclude(verdict, claim->negated);
}
