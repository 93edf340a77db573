#include "launcher/land/atom_merge.h"

#include <string.h>

/* An element is known by its use and by the first target that named it. */
#define IDENTITY "^  use: .*\\n  called:\\n  - .*$"

static char *identify(const char *element) {
    g_autoptr(GRegex) pattern = g_regex_new(IDENTITY, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(pattern, element, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

/* The index of the one element with this identity, 0 if there is none, or -1 if several. */
static int find(char **parts, const char *identity) {
    int found = 0;
    for (int i = 1; parts[i]; i++) {
        g_autofree char *own = identify(parts[i]);
        if (g_strcmp0(own, identity) == 0)
            found = found ? -1 : i;
    }
    return found;
}

/* The file's head, then the text of each element. */
static GStrv split(GBytes *atom) {
    gsize length = 0;
    const char *bytes = atom ? g_bytes_get_data(atom, &length) : NULL;
    if (!atom)
        return g_strdupv((char *[]){"", NULL});
    if (length == 0 || bytes[length - 1] != '\n' || !g_utf8_validate_len(bytes, length, NULL))
        return NULL;
    g_autofree char *text = g_strndup(bytes, length);
    g_autoptr(GStrvBuilder) pieces = g_strv_builder_new();
    for (const char *start = text, *end = NULL; *start; start = end) {
        end = strstr(start, "\n- ");
        end = end ? end + 1 : text + length;
        g_autofree char *piece = g_strndup(start, (gsize)(end - start));
        g_strv_builder_add(pieces, piece);
    }
    g_auto(GStrv) parts = g_strv_builder_end(pieces);
    gboolean usual = g_str_has_suffix(parts[0], "\nelements:\n") &&
                     !g_regex_match_simple("\\n[^-\\s]", text + strlen(parts[0]) - 1, 0, 0);
    return usual ? g_steal_pointer(&parts) : NULL;
}

GBytes *atom_merge(GBytes *as_read, GBytes *now, GBytes *proposed) {
    g_auto(GStrv) before = split(as_read);
    g_auto(GStrv) theirs = now ? split(now) : NULL;
    g_auto(GStrv) ours = split(proposed);
    if (!before || !theirs || !ours)
        return NULL;
    g_autoptr(GString) added = g_string_new(NULL);
    for (char **element = ours + 1; *element; element++) {
        if (g_strv_contains((const char *const *)before, *element))
            continue;
        g_autofree char *identity = identify(*element);
        if (!identity || find(ours, identity) < 0)
            return NULL;
        int old = find(before, identity), current = find(theirs, identity);
        if (old < 0 || current < 0)
            return NULL;
        if (!old && !current) {
            g_string_append(added, *element);
        } else if (old && current && g_str_equal(before[old], theirs[current])) {
            g_free(theirs[current]);
            theirs[current] = g_strdup(*element);
        }
    }
    g_autofree char *kept = g_strjoinv("", theirs);
    return g_string_free_to_bytes(g_string_prepend(g_steal_pointer(&added), kept));
}
