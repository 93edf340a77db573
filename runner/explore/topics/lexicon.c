#include "runner/explore/topics/lexicon.h"

#include "lib/base/text.h"

#include <string.h>

/* Shorter phrases turn up inside unrelated words: "tel" in "hotel". */
#define SHORTEST_INSIDE_A_WORD 5

struct Lexicon {
    GHashTable *concepts; /* by phrase, written without spaces */
    gsize longest;
};

static gboolean starts_word(gunichar previous, gunichar current, gunichar next) {
    if (text_is_unspaced(previous) || text_is_unspaced(current))
        return TRUE;
    if (g_unichar_isdigit(previous) != g_unichar_isdigit(current))
        return TRUE;
    return g_unichar_isupper(current) && (g_unichar_islower(previous) ||
                                          (g_unichar_isupper(previous) && g_unichar_islower(next)));
}

GStrv lexicon_split(const char *text) {
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_NFKD);
    g_autoptr(GString) spaced = g_string_new(NULL);
    gunichar previous = 0;
    for (const char *at = plain; at && *at; at = g_utf8_next_char(at)) {
        gunichar current = g_utf8_get_char(at);
        if (g_unichar_ismark(current)) {
            /* A kana's voicing mark makes another letter; an accent does not. */
            if (text_is_unspaced(previous))
                g_string_append_unichar(spaced, current);
            continue;
        }
        if (!g_unichar_isalnum(current)) {
            previous = 0;
            continue;
        }
        gunichar next = g_utf8_get_char(g_utf8_next_char(at));
        if (spaced->len && (!previous || starts_word(previous, current, next)))
            g_string_append_c(spaced, ' ');
        g_string_append_unichar(spaced, g_unichar_tolower(current));
        previous = current;
    }
    return g_strsplit(spaced->str, " ", -1);
}

Lexicon *lexicon_new(const char *text) {
    Lexicon *lexicon = g_new0(Lexicon, 1);
    lexicon->concepts = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line == '#' || **line == '\0')
            continue;
        g_auto(GStrv) parts = g_strsplit_set(*line, ":,", -1);
        for (char **phrase = parts + 1; *phrase; phrase++) {
            g_auto(GStrv) words = lexicon_split(*phrase);
            char *joined = g_strjoinv("", words);
            lexicon->longest = MAX(lexicon->longest, strlen(joined));
            g_hash_table_insert(lexicon->concepts, joined, (char *)g_intern_string(parts[0]));
        }
    }
    return lexicon;
}

GPtrArray *lexicon_find(const Lexicon *lexicon, GStrv words, gboolean run_together) {
    g_autofree char *joined = g_strjoinv("", words);
    gsize size = strlen(joined);
    g_autofree gboolean *boundary = g_new0(gboolean, size + 1);
    boundary[0] = TRUE;
    for (gsize i = 0, at = 0; words[i]; i++)
        boundary[at += strlen(words[i])] = TRUE;

    GPtrArray *found = g_ptr_array_new();
    for (gsize start = 0; start < size; start++) {
        if (!boundary[start] && !run_together)
            continue;
        for (gsize end = MIN(size, start + lexicon->longest); end > start; end--) {
            gboolean whole = boundary[start] && boundary[end];
            if (!whole && !(run_together && end - start >= SHORTEST_INSIDE_A_WORD))
                continue;
            char kept = joined[end];
            joined[end] = '\0';
            char *concept = g_hash_table_lookup(lexicon->concepts, joined + start);
            joined[end] = kept;
            if (concept) {
                g_ptr_array_add(found, concept);
                start = end - 1;
                break;
            }
        }
    }
    return found;
}

const char *lexicon_match(const Lexicon *lexicon, char *const *words, guint *count) {
    g_autoptr(GString) phrase = g_string_new(NULL);
    const char *found = NULL;
    for (guint i = 0; words[i] && phrase->len < lexicon->longest; i++) {
        g_string_append(phrase, words[i]);
        const char *concept = g_hash_table_lookup(lexicon->concepts, phrase->str);
        if (concept) {
            found = concept;
            *count = i + 1;
        }
    }
    return found;
}
