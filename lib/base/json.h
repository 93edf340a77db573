/* cJSON with its sharp edges covered. The getters take a NULL object and lend what they return. */
#pragma once

#include <cjson/cJSON.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* Every string in the result is valid UTF-8: lone surrogates, NULs and bad bytes become U+FFFD. */
cJSON *json_parse(const char *text, gsize length, GError **error);
/* On one line. Free with g_free. */
char *json_print(const cJSON *json);

cJSON *json_get(const cJSON *object, const char *key);
/* NULL if absent or not a string. */
const char *json_string(const cJSON *object, const char *key);
/* "" if absent or not a string. */
const char *json_text(const cJSON *object, const char *key);
/* 0 if absent or not a number. */
double json_number(const cJSON *object, const char *key);
gboolean json_flag(const cJSON *object, const char *key);

/* Builds an object from a format of one letter a key: s (string), i (int), d (double),
 * b (gboolean), o (cJSON, taken). A NULL string or object leaves its key out.
 *     json_object_new("si", "url", url, "depth", 2) */
cJSON *json_object_new(const char *types, ...);

/* Adds or replaces a member; takes `value`. */
void json_set(cJSON *object, const char *key, cJSON *value);
/* Sets a copy of each member of `more`, which may be NULL. */
void json_merge(cJSON *object, const cJSON *more);

cJSON *json_from_strv(const char *const *strings);
cJSON *json_from_lines(const GPtrArray *strings);
GStrv json_to_strv(const cJSON *array);

/* A table of string to string that owns both, and its form as a JSON object, sorted by key. */
GHashTable *string_table_new(void);
cJSON *json_from_table(GHashTable *table);
GHashTable *json_to_table(const cJSON *object);
