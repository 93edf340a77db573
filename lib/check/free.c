/* Checks in free words: the page says what they may mean, and every meaning must agree. */
#include "lib/bind/bind.h"
#include "lib/check/verdict.h"
#include "lib/language/sentence.h"

static Finding *block_take(char *why) {
    g_autofree char *note = why;
    return finding_blocked(note);
}

static Finding *evaluate_reading(const Snapshot *snapshot, const char *exact, GHashTable *values) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Check) check = check_parse(exact, &error);
    if (!check)
        return finding_blocked(error->message);
    Finding *finding = check_evaluate(snapshot, check, values);
    g_autofree char *basis = finding->read_as, *doubt = NULL;
    finding->read_as = g_strdup_printf("`%s`%s%s", exact, basis ? ": " : "", basis ? basis : "");
    if (finding->outcome == OUTCOME_BLOCK) {
        doubt = finding->note;
        finding->note = g_strdup_printf("read as `%s`: %s", exact, doubt);
        g_clear_pointer(&finding->read_as, g_free);
    }
    finding->is_bound = TRUE;
    return finding;
}

Finding *evaluate_freely(const Snapshot *snapshot, const Check *check, GHashTable *values,
                         Finding *as_written) {
    g_autoptr(Finding) fallback = as_written;
    g_autoptr(Binding) binding = sentence_bind(snapshot, check->text, values);
    const GPtrArray *readings = binding->readings;
    if (binding->is_too_large && check_is_free(check))
        return block_take(
            g_strdup_printf("%s; a page this large takes exact forms only", fallback->note));
    if (words_match("\\pL", binding->unbound) && check_is_free(check))
        return block_take(g_strdup_printf("%s; nothing on the page is called \"%s\"",
                                          fallback->note, binding->unbound));
    if (readings->len == 0 || (binding->is_guess && fallback->outcome != OUTCOME_BLOCK))
        return g_steal_pointer(&fallback);
    if (binding->is_guess)
        return block_take(
            g_strdup_printf("it may mean `%s`, but that is a guess", (char *)readings->pdata[0]));
    g_autoptr(Finding) first = evaluate_reading(snapshot, readings->pdata[0], values);
    for (guint i = 1; i < readings->len; i++) {
        g_autoptr(Finding) rival = evaluate_reading(snapshot, readings->pdata[i], values);
        if (rival->outcome != first->outcome)
            return block_take(g_strdup_printf("it is ambiguous: it may mean `%s` or `%s`",
                                              (char *)readings->pdata[0],
                                              (char *)readings->pdata[i]));
        first->rests_on_nothing |= rival->rests_on_nothing;
    }
    return g_steal_pointer(&first);
}
