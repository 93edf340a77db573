/* The names of keyboard keys. */
#pragma once

/* "Control+S" for "ctrl+s"; NULL if `written` is not a key with any modifiers before it. */
char *key_normalize(const char *written);
