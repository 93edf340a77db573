#include "lib/cure/cure.h"

#include "lib/base/deadline.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/bind/bind.h"
#include "lib/cure/variants.h"
#include "lib/language/sentence.h"

#define MOST_TRIES 60
#define LONGEST_RESULT 60
/* A try on a table of 10,000 rows is slow, and a BLOCK must not be. */
#define PATIENCE_MS 1500

typedef struct {
    const Snapshot *snapshot;
    GHashTable *values;
    Language language;
    GHashTable *tried;
    GPtrArray *cures;
    Deadline deadline;
} Search;

static void cure_free(Cure *cure) {
    g_free(cure->sentence);
    g_free(cure->result);
    g_free(cure);
}

static Finding *decide(const Search *search, const Check *check) {
    g_autoptr(GPtrArray) checks = g_ptr_array_new();
    g_ptr_array_add(checks, (gpointer)check);
    g_autoptr(GPtrArray) findings = checks_evaluate(search->snapshot, checks, search->values);
    return g_ptr_array_steal_index(findings, 0);
}

static char *describe_result(const Finding *finding) {
    gboolean passes = finding->outcome == OUTCOME_PASS;
    g_autofree char *masked = secrets_mask(passes ? finding->evidence : finding->found);
    g_autofree char *line = text_squeeze(masked), *start = text_shorten(line, LONGEST_RESULT);
    return g_strdup_printf(passes ? "passes, on \"%s\"" : "fails, finding %s", start);
}

static gboolean is_spent(const Search *search) {
    return search->cures->len == MOST_CURES || g_hash_table_size(search->tried) >= MOST_TRIES ||
           deadline_passed(search->deadline);
}

/* What is tried is the sentence as the user would paste it. Returns it parsed if it is still
 * blocked. */
static Check *try_sentence(Search *search, const char *sentence) {
    if (is_spent(search) || !g_hash_table_add(search->tried, g_strdup(sentence)) ||
        secrets_found_in(sentence))
        return NULL;
    g_autoptr(Check) check = check_parse(sentence, NULL);
    g_autoptr(Finding) finding = check ? decide(search, check) : NULL;
    if (!finding || finding->outcome == OUTCOME_BLOCK)
        return g_steal_pointer(&check);
    Cure cure = {g_strdup(sentence), describe_result(finding)};
    g_ptr_array_add(search->cures, g_memdup2(&cure, sizeof cure));
    return NULL;
}

static int find_blocked_claim(const Search *search, const Check *check, gboolean *lacks_name) {
    for (guint i = 0; i < check->claims->len; i++) {
        GPtrArray alone = {&check->claims->pdata[i], 1};
        g_autoptr(Finding) finding =
            check_evaluate(search->snapshot, &(Check){check->text, &alone}, search->values);
        *lacks_name = finding->lacks_name;
        if (finding->outcome == OUTCOME_BLOCK)
            return (int)i;
    }
    return -1;
}

/* Adds to `blocked` the sentences that may need a second change. */
static void vary(Search *search, const Check *check, void (*propose)(Doubt *), GPtrArray *blocked) {
    gboolean lacks_name = FALSE;
    int index = find_blocked_claim(search, check, &lacks_name);
    if (index < 0)
        return;
    const Claim *claim = check->claims->pdata[index];
    const Region *region = claim->target ? claim->target->region : claim->region;
    g_autoptr(GPtrArray) meanings = region_read(search->snapshot, region, search->values, NULL);
    meanings = meanings ? meanings : g_ptr_array_new();
    g_autoptr(GPtrArray) variants = g_ptr_array_new_with_free_func((GDestroyNotify)claim_free);
    propose(
        &(Doubt){search->snapshot, search->values, claim, region, lacks_name, meanings, variants});
    g_autoptr(GPtrArray) claims = g_ptr_array_new();
    g_ptr_array_extend(claims, check->claims, NULL, NULL);
    for (guint i = 0; i < variants->len; i++) {
        claims->pdata[index] = variants->pdata[i];
        g_autofree char *sentence = check_format(&(Check){.claims = claims}, search->language);
        Check *still = try_sentence(search, sentence);
        /* One that gained `on this page` is varied no further: that phrase is the last change. */
        if (still && blocked && ((const Claim *)variants->pdata[i])->is_drawn == claim->is_drawn)
            g_ptr_array_add(blocked, still);
        else
            check_free(still);
    }
}

/* Words come before selectors, which break when the markup changes. */
static void cure_exact(Search *search, const Check *check) {
    guint before = search->cures->len;
    g_autoptr(GPtrArray) blocked = g_ptr_array_new_with_free_func((GDestroyNotify)check_free);
    vary(search, check, vary_place, blocked);
    if (search->cures->len == before)
        vary(search, check, vary_wording, blocked);
    for (guint i = 0; search->cures->len == before && i < blocked->len; i++)
        vary(search, blocked->pdata[i], vary_place, NULL);
    if (search->cures->len == before)
        vary(search, check, vary_selector, NULL);
}

GPtrArray *check_find_cures(const Snapshot *snapshot, const Check *check, GHashTable *values) {
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {snapshot,
                     values,
                     sentence_language(check->text),
                     tried,
                     g_ptr_array_new_with_free_func((GDestroyNotify)cure_free),
                     deadline_in_ms(PATIENCE_MS)};
    g_autoptr(Finding) finding = check_is_on_page(check) ? decide(&search, check) : NULL;
    if (!finding || finding->outcome != OUTCOME_BLOCK)
        return search.cures;
    gboolean is_free = check_is_free(check);
    g_autoptr(Binding) binding =
        is_free || check->has_bare_names ? sentence_bind(snapshot, check->text, values) : NULL;
    for (guint i = 0; binding && i < binding->readings->len; i++) {
        g_autoptr(Check) blocked = try_sentence(&search, binding->readings->pdata[i]);
        if (blocked)
            cure_exact(&search, blocked);
    }
    if (!is_free && search.cures->len == 0)
        cure_exact(&search, check);
    return search.cures;
}
