#include "runner/memory/words.h"

#include "lib/base/text.h"

#include <libstemmer.h>
#include <string.h>

#define MAX_TOKENS 48
#define MAX_PHRASE_TOKENS 6
#define SYNONYM_LIKENESS 0.9
#define FAMILY_LIKENESS 0.7
#define NEW_START_LIKENESS 0.8

extern const char vocabulary_text[];

typedef struct {
    guint stem;
    gboolean is_number;
} Token;

static struct {
    struct sb_stemmer *stemmer;
    GHashTable *stems;    /* a word to the hash of its stem */
    GHashTable *phrases;  /* the hash of a run of stems to its Word */
    GHashTable *prefixes; /* the hashes of the runs that a phrase starts with */
} lexicon;

char *word_stem(const char *word) {
    /* The stemmer reads these nouns as forms of "set", "new" and "change". */
    if (g_str_equal(word, "settings") || g_str_equal(word, "news") || g_str_equal(word, "changes"))
        return g_strdup(word);
    if (!lexicon.stemmer)
        lexicon.stemmer = sb_stemmer_new("english", "UTF_8");
    const sb_symbol *stem =
        sb_stemmer_stem(lexicon.stemmer, (const sb_symbol *)word, (int)strlen(word));
    return g_strndup((const char *)stem, (gsize)sb_stemmer_length(lexicon.stemmer));
}

static guint stem_of(const char *word) {
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(lexicon.stems, word, NULL, &known))
        return GPOINTER_TO_UINT(known);
    g_autofree char *stem = word_stem(word);
    guint hash = g_str_hash(stem) * 2654435761U;
    g_hash_table_insert(lexicon.stems, g_strdup(word), GUINT_TO_POINTER(hash));
    return hash;
}

typedef struct {
    Token tokens[MAX_TOKENS];
    guint count;
    char word[64];
    gsize length;
    guint spelling;
} Splitter;

static void end_word(Splitter *splitter) {
    splitter->word[splitter->length] = '\0';
    gboolean is_number = g_ascii_isdigit(splitter->word[0]);
    if (splitter->length && splitter->count < MAX_TOKENS)
        splitter->tokens[splitter->count++] =
            (Token){is_number ? g_str_hash(splitter->word) : stem_of(splitter->word), is_number};
    splitter->length = 0;
}

static void add_character(Splitter *splitter, gunichar character) {
    splitter->spelling = splitter->spelling * 31 + character;
    if (splitter->length + 7 < sizeof splitter->word)
        splitter->length += (gsize)g_unichar_to_utf8(character, splitter->word + splitter->length);
}

static gboolean is_glyph(gunichar character) {
    if (character < 0x80)
        return character == '+';
    GUnicodeType type = g_unichar_type(character);
    return type == G_UNICODE_OTHER_SYMBOL || type == G_UNICODE_MATH_SYMBOL;
}

static void split(Splitter *splitter, const char *text, gboolean is_code) {
    gunichar previous = ' ';
    for (const char *at = text; *at && splitter->count < MAX_TOKENS; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean ends_initial =
            character == '.' && splitter->length == 1 && !is_code && g_unichar_isupper(previous);
        if (character == '\'' || character == 0x2019 || ends_initial)
            continue;
        if (is_glyph(character) || (character >= 0x80 && text_is_unspaced(character))) {
            end_word(splitter);
            add_character(splitter, character);
            end_word(splitter);
        } else if (g_unichar_isalnum(character)) {
            if (g_unichar_isdigit(character) != g_unichar_isdigit(previous) ||
                (is_code && g_unichar_isupper(character) && g_unichar_islower(previous)))
                end_word(splitter);
            add_character(splitter, g_unichar_tolower(character));
        } else {
            end_word(splitter);
        }
        previous = character;
    }
    end_word(splitter);
}

static guint extend_phrase(guint phrase, guint stem) {
    return phrase * 16777619U + stem;
}

static void learn_phrase(const char *text, Word word) {
    Splitter splitter = {0};
    split(&splitter, text, FALSE);
    for (guint i = 0; i < splitter.count; i++) {
        word.stem = extend_phrase(word.stem, splitter.tokens[i].stem);
        g_hash_table_add(lexicon.prefixes, GUINT_TO_POINTER(word.stem));
    }
    if (splitter.count && !g_hash_table_contains(lexicon.phrases, GUINT_TO_POINTER(word.stem)))
        g_hash_table_insert(lexicon.phrases, GUINT_TO_POINTER(word.stem),
                            g_memdup2(&word, sizeof word));
}

static void learn_line(const char *line, guint16 meaning, GPtrArray *families) {
    static const char *const traits[] = {"verb",    "harms", "cancels", "negates",
                                         "affirms", "opens", "narrows", "filler"};
    g_auto(GStrv) halves = g_strsplit(line, ":", 2);
    g_auto(GStrv) head = g_strsplit(halves[0], " ", -1);
    Word word = {.meaning = meaning};
    for (guint i = 0; i < G_N_ELEMENTS(traits); i++)
        if (g_strv_contains((const char *const *)head, traits[i]))
            word.traits |= 1 << i;
    if (!g_str_equal(head[0], "-")) {
        guint index = families->len;
        if (!g_ptr_array_find_with_equal_func(families, head[0], g_str_equal, &index))
            g_ptr_array_add(families, g_strdup(head[0]));
        word.family = (guint16)(index + 1);
    }
    g_auto(GStrv) phrases = g_strsplit(halves[1], ",", -1);
    for (char **phrase = phrases; *phrase; phrase++)
        learn_phrase(*phrase, word);
}

static void load_lexicon(void) {
    lexicon.stems = g_hash_table_new(g_str_hash, g_str_equal);
    lexicon.phrases = g_hash_table_new(NULL, NULL);
    lexicon.prefixes = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) families = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) lines = g_strsplit(vocabulary_text, "\n", -1);
    g_assert(g_strv_length(lines) <= G_MAXUINT16);
    for (guint i = 0; lines[i]; i++)
        if (*lines[i] && *lines[i] != '#')
            learn_line(lines[i], (guint16)(i + 1), families);
}

/* The longest phrase of the vocabulary that starts at `*at`, else the one token; moves past it. */
static Word read_word(const Splitter *splitter, guint *at) {
    const Token *first = &splitter->tokens[*at];
    Word word = {.stem = first->stem, .is_number = first->is_number};
    guint start = (*at)++, phrase = 0;
    for (guint i = start; i < MIN(splitter->count, start + MAX_PHRASE_TOKENS); i++) {
        phrase = extend_phrase(phrase, splitter->tokens[i].stem);
        if (!g_hash_table_contains(lexicon.prefixes, GUINT_TO_POINTER(phrase)))
            break;
        const Word *known = g_hash_table_lookup(lexicon.phrases, GUINT_TO_POINTER(phrase));
        if (known) {
            word = *known;
            *at = i + 1;
        }
    }
    return word;
}

static gboolean has_stem(const Words *words, guint stem) {
    for (guint i = 0; i < words->count; i++)
        if (words->items[i].stem == stem)
            return TRUE;
    return FALSE;
}

static Words *read_words(const char *text, gboolean is_code) {
    if (!lexicon.stems)
        load_lexicon();
    Splitter splitter = {0};
    split(&splitter, text ? text : "", is_code);
    Words *words = g_malloc0(sizeof(Words) + splitter.count * sizeof(Word));
    words->spelling = splitter.spelling;
    for (guint at = 0; at < splitter.count;) {
        Word word = read_word(&splitter, &at);
        gboolean is_all = splitter.count == 1;
        if ((word.traits & TRAIT_FILLER && !is_all) || has_stem(words, word.stem))
            continue;
        words->items[words->count++] = word;
        words->traits |= word.traits;
    }
    return words;
}

Words *words_new(const char *text) {
    return read_words(text, FALSE);
}

Words *words_from_code(const char *text) {
    return read_words(text, TRUE);
}

static double best_likeness(const Word *word, const Words *among) {
    double best = 0;
    for (guint i = 0; i < among->count; i++) {
        const Word *other = &among->items[i];
        if (word->stem == other->stem)
            return 1;
        if (word->meaning && word->meaning == other->meaning)
            best = SYNONYM_LIKENESS;
        else if (word->family && word->family == other->family)
            best = MAX(best, FAMILY_LIKENESS);
    }
    return best;
}

static double cover(const Words *part, const Words *whole, gboolean *has_stray) {
    double sum = 0;
    for (guint i = 0; i < part->count; i++) {
        double likeness = best_likeness(&part->items[i], whole);
        sum += likeness;
        *has_stray |= likeness == 0;
    }
    return part->count ? sum / part->count : 0;
}

double words_coverage(const Words *part, const Words *whole) {
    gboolean has_stray = FALSE;
    return cover(part, whole, &has_stray);
}

double words_similarity(const Words *a, const Words *b) {
    gboolean dropped = FALSE, added = FALSE;
    double kept = cover(a, b, &dropped), explained = cover(b, a, &added);
    if (dropped && added)
        return kept * explained;
    /* Names tend to start with what matters most. */
    gboolean new_start = (dropped && a->count && best_likeness(&a->items[0], b) == 0) ||
                         (added && b->count && best_likeness(&b->items[0], a) == 0);
    return (kept + explained) / 2 * (new_start ? NEW_START_LIKENESS : 1);
}

double words_overlap(const Words *a, const Words *b) {
    guint shared = 0;
    for (guint i = 0; i < a->count; i++)
        shared += has_stem(b, a->items[i].stem);
    return shared ? 2.0 * shared / (a->count + b->count) : 0;
}

static Traits traits_below(const Words *words, const Words *other, double likeness, Traits unless) {
    Traits traits = 0;
    for (guint i = 0; i < words->count; i++)
        if (!(words->items[i].traits & unless) && best_likeness(&words->items[i], other) < likeness)
            traits |= words->items[i].traits;
    return traits;
}

Traits words_traits_beyond(const Words *words, const Words *other) {
    return traits_below(words, other, SYNONYM_LIKENESS, 0);
}

gboolean words_add_verb(const Words *words, const Words *other, Traits unless) {
    return (traits_below(words, other, FAMILY_LIKENESS, unless) & TRAIT_VERB) != 0;
}

static gboolean has_own_number(const Words *words, const Words *other) {
    for (guint i = 0; i < words->count; i++)
        if (words->items[i].is_number && !has_stem(other, words->items[i].stem))
            return TRUE;
    return FALSE;
}

gboolean words_differ_in_number(const Words *a, const Words *b) {
    return has_own_number(a, b) && has_own_number(b, a);
}

static gboolean has_kin(const Word *word, const Words *other) {
    for (guint i = 0; i < other->count; i++)
        if (word->stem == other->items[i].stem ||
            (word->meaning && word->meaning == other->items[i].meaning))
            return TRUE;
    return FALSE;
}

gboolean words_add_subject(const Words *words, const Words *other) {
    for (guint i = 0; i < words->count; i++)
        if (!(words->items[i].traits & (TRAIT_VERB | TRAIT_FILLER)) &&
            !has_kin(&words->items[i], other))
            return TRUE;
    return FALSE;
}

gboolean words_have_stranger(const Words *words, const Words *other) {
    for (guint i = 0; i < words->count; i++)
        if (!(words->items[i].traits & TRAIT_FILLER) && best_likeness(&words->items[i], other) == 0)
            return TRUE;
    return FALSE;
}

static gboolean names_known_thing(const Words *words) {
    guint things = 0;
    for (guint i = 0; i < words->count; i++) {
        const Word *word = &words->items[i];
        if (word->traits & TRAIT_FILLER)
            continue;
        if (!word->meaning || word->family || word->traits)
            return FALSE;
        things++;
    }
    return things > 0;
}

gboolean words_name_other_things(const Words *a, const Words *b) {
    return names_known_thing(a) && names_known_thing(b) && words_similarity(a, b) == 0;
}

gboolean words_swap_subject(const Words *a, const Words *b) {
    gboolean share = FALSE;
    for (guint i = 0; i < a->count; i++)
        share |= !(a->items[i].traits & TRAIT_FILLER) && has_kin(&a->items[i], b);
    return share && words_add_subject(a, b) && words_add_subject(b, a);
}

static gboolean negates(const char *name, const char *other) {
    g_autoptr(GRegex) prefixed = g_regex_new("(?|\\b(?:un|de|dis|non|dé|dés|des|ent)-?(\\pL{3,})|(?"
                                             ":取消|解除|[不未非反免])(\\p{Han}{1,2}))",
                                             0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(prefixed, name, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *whole = g_match_info_fetch(match, 0), *rest = g_match_info_fetch(match, 1);
        const char *at = strstr(other, rest);
        if (at && (at == other || !g_ascii_isalpha(at[-1])) && !strstr(other, whole))
            return TRUE;
    }
    return FALSE;
}

gboolean names_are_opposed(const char *a, const char *b) {
    g_autofree char *one = text_fold(a ? a : ""), *other = text_fold(b ? b : "");
    return negates(one, other) || negates(other, one);
}
