#include "lib/language/phrases.h"

#include "lib/language/build.h"
#include "lib/language/grammar.h"
#include "lib/language/match.h"
#include "lib/language/names.h"

#define MOST_WORDS 60
#define MOST_STEPS 3000000

static const char *const rules[] = {
    [SENSE_JOINER] = "free-joiner",
    [SENSE_VERB] = "free-verb",
    [SENSE_KIND] = "free-kind",
    [SENSE_AND] = "free-and",
    [SENSE_NOT] = "free-not",
    [SENSE_NONE] = "free-none",
    [SENSE_EVERY] = "free-every",
    [SENSE_ONLY] = "free-only",
    [SENSE_COUNT] = "free-count",
    [SENSE_BOUND] = "free-bound",
    [SENSE_COMPARATIVE] = "free-more",
    [SENSE_THAN] = "free-than",
    [SENSE_EXTREME] = "free-extreme",
    [SENSE_NTH] = "free-nth",
    [SENSE_ORDER] = "free-order",
    [SENSE_SORTED] = "free-sorted",
    [SENSE_DIRECTION] = "free-direction",
    [SENSE_EMPTY] = "free-empty",
    [SENSE_STATE] = "free-state",
    [SENSE_SWITCHED] = "free-switched",
    [SENSE_ROLE] = "free-role",
    [SENSE_SAYS] = "free-says",
    [SENSE_CONTAINS] = "free-contains",
    [SENSE_OFFERS] = "free-offers",
    [SENSE_ITEM] = "free-item",
    [SENSE_NOUN] = "free-noun",
    [SENSE_LIST] = "free-list",
    [SENSE_PLACE] = "free-place",
    NULL,
};

void phrase_free(Phrase *phrase) {
    value_free(phrase->value);
    g_free(phrase);
}

static void add_phrase(gpointer phrases, guint rule, guint from, guint to, cJSON *facts) {
    g_autoptr(GPtrArray) taken = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    Builder builder = {.taken = taken};
    g_autoptr(Region) row = take_region(&builder, facts, "nth");
    Phrase *phrase = g_new(Phrase, 1);
    *phrase = (Phrase){from, to, rule, row ? row->ordinal : 0,
                       .value = take_value(&builder, facts, "value")};
    /* A rule states at most one of these. */
    phrase->detail += take_choice(&builder, facts, "compare", comparison_names, 0) +
                      take_choice(&builder, facts, "state", state_names, 0) +
                      take_choice(&builder, facts, "role", role_names, 0) +
                      take_choice(&builder, facts, "kind", region_names, 0);
    phrase->is_marked = take(&builder, facts, "opposite") || take(&builder, facts, "marked");
    g_ptr_array_add(phrases, phrase);
}

GPtrArray *phrases_find(const char *text, const GArray *tokens) {
    GPtrArray *phrases = g_ptr_array_new_with_free_func((GDestroyNotify)phrase_free);
    Effort effort = {MOST_STEPS};
    match_everywhere(rules, text, tokens, &effort, add_phrase, phrases);
    if (effort.steps_left <= 0)
        g_ptr_array_set_size(phrases, 0);
    return phrases;
}

GArray *phrases_read_tokens(const char *text) {
    gboolean is_sound =
        strnlen(text, SENTENCE_MAX_BYTES) < SENTENCE_MAX_BYTES && g_utf8_validate(text, -1, NULL);
    g_autoptr(GArray) tokens = is_sound ? tokens_read(text, NULL) : NULL;
    if (tokens == NULL || tokens->len == 0 || tokens->len > MOST_WORDS)
        return NULL;
    tokens_split_possessives(text, tokens);
    return g_steal_pointer(&tokens);
}

gboolean title_classifies(const char *title) {
    g_autoptr(GArray) tokens = phrases_read_tokens(title);
    g_autoptr(cJSON) facts =
        tokens ? match_rule("free-class", title, tokens, &(Effort){MOST_STEPS}) : NULL;
    return facts != NULL;
}

/* A bit for each Sense that some words of the sentence may have. */
static guint64 find_senses(const char *text) {
    g_autoptr(GArray) tokens = phrases_read_tokens(text);
    g_autoptr(GPtrArray) phrases = tokens ? phrases_find(text, tokens) : g_ptr_array_new();
    guint64 senses = 0;
    for (guint i = 0; i < phrases->len; i++)
        senses |= 1ULL << ((const Phrase *)phrases->pdata[i])->sense;
    return senses;
}

gboolean sentence_has_predicate(const char *text) {
    guint64 mute = 1ULL << SENSE_JOINER | 1ULL << SENSE_KIND | 1ULL << SENSE_AND |
                   1ULL << SENSE_NOUN | 1ULL << SENSE_LIST | 1ULL << SENSE_PLACE |
                   1ULL << SENSE_ROLE | 1ULL << SENSE_ITEM;
    return (find_senses(text) & ~mute) != 0;
}

GStrv sentence_list_forms(const char *text) {
    static const struct {
        Sense sense;
        const char *entry;
    } kinds[] = {
        {SENSE_SORTED, "forms order"},    {SENSE_ORDER, "forms order"},
        {SENSE_EXTREME, "forms compare"}, {SENSE_THAN, "forms compare"},
        {SENSE_EVERY, "forms every"},     {SENSE_ONLY, "forms every"},
        {SENSE_EMPTY, "forms empty"},     {SENSE_STATE, "forms state"},
        {SENSE_NONE, "forms absence"},    {SENSE_NOT, "forms absence"},
        {SENSE_NTH, "forms order"},       {SENSE_BOUND, "forms compare"},
        {SENSE_COUNT, "forms count"},     {SENSE_ROLE, "forms element"},
    };
    guint64 senses = find_senses(text);
    const char *entry = "forms text";
    for (gsize i = G_N_ELEMENTS(kinds); i-- > 0;)
        entry = senses & 1ULL << kinds[i].sense ? kinds[i].entry : entry;
    Language language = senses ? sentence_language(text) : LANGUAGE_ENGLISH;
    return g_strsplit(grammar_get_entry(language, entry), " | ", -1);
}
