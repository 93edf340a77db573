#include "launcher/trial/unchecked.h"

#include "lib/base/text.h"
#include "lib/page/snapshot/words.h"
#include "report/result.h"

static gboolean fill_name(const GMatchInfo *match, GString *text, gpointer values) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    const char *value = g_hash_table_lookup(values, name);
    g_string_append(text, value ? value : "");
    return FALSE;
}

/* By its text, so that a sentence which only a model reads counts too. */
static gboolean mentions(const Sentence *sentence, GHashTable *values, const char *name) {
    g_autofree char *spelled = g_strconcat("context.", name, NULL);
    g_autofree char *text =
        g_regex_replace_eval(words_get_regex("(?|\\{([^{}\\s]+)\\}|context\\.(\\w+))"),
                             sentence->text, -1, 0, 0, fill_name, values, NULL);
    g_autofree char *wanted = text_fold(g_hash_table_lookup(values, name));
    g_autofree char *hole = g_strdup_printf("{%s}", name);
    return words_contain(text, wanted) || strstr(sentence->text, hole) ||
           (!g_str_is_ascii(sentence->text) && strstr(sentence->text, spelled));
}

static gboolean is_looked_at(const Expect *expect, GHashTable *values, const char *name) {
    for (guint i = 0; i < expect->steps->len; i++) {
        const ExpectStep *step = expect->steps->pdata[i];
        for (guint j = 0; j <= step->checks->len; j++)
            if (mentions(j ? step->checks->pdata[j - 1] : &step->go, values, name))
                return TRUE;
    }
    return FALSE;
}

static gboolean was_sent(const Trial *trial, const char *value) {
    g_autofree char *wanted = text_fold(value);
    const cJSON *text = NULL;
    cJSON_ArrayForEach (text, trial->sent)
        if (cJSON_IsString(text) && *wanted && words_contain(text->valuestring, wanted))
            return TRUE;
    return FALSE;
}

void unchecked_note(Trial *trial) {
    const Cast *cast = trial->cast;
    if (result_get_verdict(trial->result) != OUTCOME_PASS || !cast->lead || !cast->expect)
        return;
    g_autoptr(GHashTable) values = context_values_new(trial->context);
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < cast->lead->intent->parameters->len; i++) {
        const char *name = ((const IntentItem *)cast->lead->intent->parameters->pdata[i])->name;
        const char *value = g_hash_table_lookup(values, name);
        if (value && was_sent(trial, value) && !is_looked_at(cast->expect, values, name))
            g_string_append_printf(names, "%s{%s}", count++ ? ", " : "", name);
    }
    if (count)
        trial_note(trial,
                   "%s %s sent, and no check looks at %s; `roadbook draft %s` proposes checks",
                   names->str, count == 1 ? "was" : "were", count == 1 ? "it" : "them",
                   cast->lead->scenario->name);
}
