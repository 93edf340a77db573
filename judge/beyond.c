#include "judge/beyond.h"

#include "judge/download.h"
#include "judge/whole_list.h"
#include "lib/base/text.h"

#define LONGEST_FOUND 160

typedef struct {
    Visit *visit;
    File *file;
    GError *no_file;
    WholeLists *lists;
} Sources;

gboolean checks_have_source(const GPtrArray *checks, ClaimSource source) {
    for (guint i = 0; i < checks->len; i++)
        if (check_has_source(checks->pdata[i], source))
            return TRUE;
    return FALSE;
}

GPtrArray *checks_keep_page_claims(const GPtrArray *checks) {
    GPtrArray *kept = g_ptr_array_new_with_free_func((GDestroyNotify)check_free);
    for (guint i = 0; i < checks->len; i++) {
        const Check *check = checks->pdata[i];
        if (!check_has_source(check, SOURCE_PAGE))
            continue;
        Check *part = g_new(Check, 1);
        *part = (Check){g_strdup(check->text), g_ptr_array_new(), check->has_bare_names};
        for (guint j = 0; j < check->claims->len; j++)
            if (claim_get_source(check->claims->pdata[j]) == SOURCE_PAGE)
                g_ptr_array_add(part->claims, check->claims->pdata[j]);
        g_ptr_array_add(kept, part);
    }
    return kept;
}

static Finding *decide_on_file(Sources *sources, const Claim *claim) {
    Visit *visit = sources->visit;
    if (!sources->file && !sources->no_file) {
        sources->file = download_await(visit->judge, visit->earlier_downloads, &sources->no_file);
        g_autofree char *text = sources->file ? file_to_text(sources->file) : NULL;
        if (text)
            g_string_append_printf(visit->transcript, "\n%s", text);
    }
    return sources->file ? file_evaluate(sources->file, claim, visit->judge->values)
                         : finding_blocked(sources->no_file->message);
}

static Finding *decide_on_log(const Visit *visit, const Claim *claim) {
    const PageLog *log = tab_get_log(tab_front(visit->tab));
    gboolean of_console = claim->kind == CLAIM_NO_CONSOLE_ERROR;
    const GPtrArray *lines = of_console ? log->console_errors : log->failed_requests;
    const char *kind = of_console ? "console errors" : "failed requests";
    g_autofree char *ailment = snapshot_diagnose(visit->reading->snapshot);
    if (ailment && lines->len == 0)
        return finding_blocked(ailment);
    g_autoptr(GString) quote = g_string_new(NULL);
    g_string_printf(quote, "The page's %s: %u", kind, lines->len);
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(quote, "\n%s", (const char *)lines->pdata[i]);
    if (!strstr(visit->transcript->str, quote->str))
        g_string_append_printf(visit->transcript, "\n%s\n", quote->str);
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){lines->len ? OUTCOME_FAIL : OUTCOME_PASS, g_strdup(quote->str)};
    if (lines->len == 0)
        return finding;
    g_autofree char *first = text_squeeze(lines->pdata[0]);
    finding->expected = g_strconcat("no ", kind, NULL);
    finding->found = text_shorten(first, LONGEST_FOUND);
    finding->note = g_strdup_printf("expected %s, found %s", finding->expected, finding->found);
    return finding;
}

static Finding *decide_claim(Sources *sources, const Claim *claim) {
    const Visit *visit = sources->visit;
    ClaimSource source = claim_get_source(claim);
    /* An address may be the file itself, with no page. */
    if (source == SOURCE_FILE && visit->tab)
        return decide_on_file(sources, claim);
    if (!visit->reading)
        return finding_blocked(visit->obstacle);
    return source == SOURCE_LOG ? decide_on_log(visit, claim)
                                : whole_lists_decide(sources->lists, claim);
}

/* Takes `so_far`, which may be NULL. */
static Finding *add_claims(Sources *sources, const Check *check, ClaimSource source,
                           Finding *so_far) {
    for (guint i = 0; i < check->claims->len; i++)
        if (claim_get_source(check->claims->pdata[i]) == source)
            so_far = finding_join(so_far, decide_claim(sources, check->claims->pdata[i]));
    return so_far;
}

GPtrArray *visit_decide(Visit *visit, const GPtrArray *checks) {
    GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    Sources sources = {visit, .lists = whole_lists_new(visit)};
    for (guint i = 0; i < checks->len; i++) {
        const Check *check = checks->pdata[i];
        Finding *all = NULL;
        if (check_has_source(check, SOURCE_PAGE))
            all = visit->reading ? g_ptr_array_steal_index(visit->reading->findings, 0)
                                 : finding_blocked(visit->obstacle);
        all = add_claims(&sources, check, SOURCE_LOG, all);
        g_ptr_array_add(findings, add_claims(&sources, check, SOURCE_FILE, all));
    }
    /* A walk leaves the page, so it comes last. */
    for (guint i = 0; i < checks->len; i++) {
        const Check *check = checks->pdata[i];
        Finding *all = findings->pdata[i];
        if (visit->reading && all && all->outcome == OUTCOME_BLOCK && check->claims->len == 1)
            all = whole_lists_read_both_ways(sources.lists, check->claims->pdata[0], all);
        findings->pdata[i] = add_claims(&sources, check, SOURCE_WALK, all);
    }
    whole_lists_free(sources.lists);
    g_clear_pointer(&sources.file, file_free);
    g_clear_error(&sources.no_file);
    return findings;
}
