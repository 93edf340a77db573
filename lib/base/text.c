#include "lib/base/text.h"

#include "lib/base/secrets.h"

static gboolean is_zero_width(gunichar c) {
    return c == 0xAD || c == 0x200B || c == 0x200E || c == 0x200F || c == 0x2060 || c == 0xFEFF;
}

static gboolean changes_direction(gunichar c) {
    return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

static gboolean is_control(gunichar c) {
    return g_unichar_iscntrl(c) || changes_direction(c);
}

char *text_squeeze(const char *text) {
    GString *out = g_string_sized_new(strlen(text));
    gboolean gap = FALSE;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_isspace(c)) {
            gap = out->len > 0;
        } else if (!is_zero_width(c) && !is_control(c)) {
            if (gap)
                g_string_append_c(out, ' ');
            gap = FALSE;
            g_string_append_unichar(out, c);
        }
    }
    return g_string_free(out, FALSE);
}

char *text_fold(const char *text) {
    if (g_str_is_ascii(text)) {
        g_autofree char *lower = g_ascii_strdown(text, -1);
        return text_squeeze(lower);
    }
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    g_autofree char *folded = g_utf8_casefold(normal, -1);
    g_autoptr(GString) plain = g_string_new(folded);
    g_string_replace(plain, "‘", "'", 0);
    g_string_replace(plain, "’", "'", 0);
    g_string_replace(plain, "“", "\"", 0);
    g_string_replace(plain, "”", "\"", 0);
    return text_squeeze(plain->str);
}

char *text_shorten(const char *text, glong characters) {
    if (g_utf8_strlen(text, -1) <= characters)
        return g_strdup(text);
    /* Half a secret would no longer be recognised. */
    g_autofree char *masked = secrets_mask(text);
    g_autofree char *head =
        g_utf8_substring(masked, 0, MIN(characters - 1, g_utf8_strlen(masked, -1)));
    return g_strconcat(head, "…", NULL);
}

char *text_for_terminal(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        gboolean unsafe = is_control(c) && c != '\n' && c != '\t';
        g_string_append_unichar(out, unsafe ? 0xFFFD : c);
    }
    return g_string_free(out, FALSE);
}

char *text_to_line(const char *text) {
    GString *out = g_string_sized_new(strlen(text));
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '\t' || !is_control(c))
            g_string_append_unichar(out, c);
        else if (g_unichar_isspace(c))
            g_string_append_c(out, ' ');
    }
    return g_string_free(out, FALSE);
}

gboolean text_is_unspaced(gunichar character) {
    if (character < 0x0E00)
        return FALSE;
    GUnicodeScript script = g_unichar_get_script(character);
    return script == G_UNICODE_SCRIPT_HAN || script == G_UNICODE_SCRIPT_HIRAGANA ||
           script == G_UNICODE_SCRIPT_KATAKANA || script == G_UNICODE_SCRIPT_THAI ||
           character == 0x30FC;
}

guint text_edit_distance(const char *a, const char *b) {
    glong length = 0;
    g_autofree gunichar *other = g_utf8_to_ucs4_fast(b, -1, &length);
    g_autofree guint *row = g_new0(guint, length + 1);
    for (glong j = 0; j <= length; j++)
        row[j] = (guint)j;
    for (const char *at = a; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        guint diagonal = row[0]++;
        for (glong j = 1; j <= length; j++) {
            guint replaced = diagonal + (c != other[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *text_suggest(const char *word, const char *const *choices) {
    g_autofree char *folded = text_fold(word);
    guint best_distance = (guint)MAX(2, g_utf8_strlen(folded, -1) / 3) + 1;
    const char *best = NULL;
    for (; *choices; choices++) {
        g_autofree char *choice = text_fold(*choices);
        guint distance = text_edit_distance(folded, choice);
        if (distance < best_distance) {
            best_distance = distance;
            best = *choices;
        }
    }
    return best;
}
