/* The names of keyboard keys. */
#pragma once

#include <glib.h>

/* "Control+S" for "ctrl+s"; NULL if `written` is not a key with any modifiers before it. */
char *key_normalize(const char *written);
/* Whether it names only keys that are held down, as "Shift" and "ctrl+alt" do. */
gboolean keys_are_modifiers(const char *written);
