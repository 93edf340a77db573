#include "lib/language/keys.h"

#include <glib.h>
#include <string.h>

/* Each key's name in the DOM, then other ways to write it. */
static const char *const modifiers[] = {
    "Control ctrl", "Shift", "Alt option", "Meta cmd command win super", NULL,
};
static const char *const keys[] = {
    "Enter return",
    "Tab",
    "Escape esc",
    "Space spacebar",
    "Backspace",
    "Delete del",
    "Insert ins",
    "Home",
    "End",
    "PageUp pgup",
    "PageDown pgdn",
    "ArrowUp up",
    "ArrowDown down",
    "ArrowLeft left",
    "ArrowRight right",
    "CapsLock",
    "ContextMenu",
    "F1",
    "F2",
    "F3",
    "F4",
    "F5",
    "F6",
    "F7",
    "F8",
    "F9",
    "F10",
    "F11",
    "F12",
    NULL,
};

static gboolean append_named(GString *name, const char *written, const char *const *table) {
    for (; *table; table++) {
        g_auto(GStrv) spellings = g_strsplit(*table, " ", -1);
        for (char **spelling = spellings; *spelling; spelling++) {
            if (g_ascii_strcasecmp(written, *spelling) == 0) {
                g_string_append(name, spellings[0]);
                return TRUE;
            }
        }
    }
    return FALSE;
}

char *key_normalize(const char *written) {
    g_autoptr(GString) name = g_string_new(NULL);
    while (*written != '\0' && strpbrk(written + 1, "+-") != NULL) {
        gsize length = strcspn(written + 1, "+-") + 1;
        g_autofree char *modifier = g_strndup(written, length);
        if (!append_named(name, modifier, modifiers))
            return NULL;
        g_string_append_c(name, '+');
        written += length + 1;
    }
    if (strlen(written) == 1)
        g_string_append_c(name, name->len > 0 ? g_ascii_toupper(*written) : *written);
    else if (!append_named(name, written, keys) && !append_named(name, written, modifiers))
        return NULL;
    return g_string_free(g_steal_pointer(&name), FALSE);
}

gboolean keys_are_modifiers(const char *written) {
    g_autoptr(GString) name = g_string_new(NULL);
    g_auto(GStrv) parts = g_strsplit_set(written, "+-", -1);
    for (char **part = parts; *part; part++)
        if (!append_named(name, *part, modifiers))
            return FALSE;
    return name->len > 0;
}
