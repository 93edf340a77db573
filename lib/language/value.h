/* A value in a sentence. Names are filled in after parsing, so data never changes the meaning.
 * `values` maps a name to its text: "title" for {title} and context.title, "env.X" for {env.X},
 * and likewise "unique" and "today+3d". */
#pragma once

#include <glib.h>

#define TOTP_PREFIX "totp."

typedef enum { ARITHMETIC_NONE, ARITHMETIC_PLUS, ARITHMETIC_MINUS, ARITHMETIC_TIMES } Arithmetic;

typedef struct Value Value;
struct Value {
    char *pattern;         /* unquoted text with {name} holes; "{{" is a literal brace */
    gboolean is_number;    /* written as a bare number; `pattern` is then like -1234.5 */
    gboolean is_regex;     /* it resolves to /…/, for lib/base/pattern.h */
    Arithmetic arithmetic; /* checks only: this value plus, minus or times `operand` */
    Value *operand;
};

Value *value_new(const char *pattern);
/* A value that is exactly `text`, whatever braces it holds. */
Value *value_new_literal(const char *text);
Value *value_copy(const Value *value);
void value_free(Value *value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Value, value_free)

/* The text with its holes filled, arithmetic aside. RB_ERROR_MISSING for a name that is not in
 * `values` or is empty there. */
char *value_resolve(const Value *value, GHashTable *values, GError **error);
/* The same, but an empty value is allowed: for typing. */
char *value_resolve_or_empty(const Value *value, GHashTable *values, GError **error);
/* For a path or URL: holes are percent-encoded, except one that starts the value, which is an
 * address itself. */
char *value_resolve_address(const Value *value, GHashTable *values, GError **error);
/* Adds to `names` (strings, owned by the array) the name of each hole. */
void value_add_names(const Value *value, GPtrArray *names);
/* The length in bytes of the {name} that `text` starts with, or 0. Other braces are plain text. */
gsize value_hole_length(const char *text);
