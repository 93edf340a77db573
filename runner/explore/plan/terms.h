/* Text as a short list of terms, in which synonyms, plurals and languages coincide. */
#pragma once

#include "lib/base/each.h"
#include "lib/page/snapshot/node.h"
#include "lib/page/snapshot/words.h"

#define ORDINALS "first second third last"

/* Interned strings, so terms are compared as pointers and outlive their list. */
typedef GPtrArray Terms;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terms, g_ptr_array_unref)

/* In order, with the grammar words of terms.txt. */
Terms *terms_read(const char *text);
/* Each once, without grammar words. NULL is an empty text. */
Terms *terms_new(const char *text);
/* Those of both; `more` may be NULL. */
Terms *terms_copy(const Terms *terms, const Terms *more);
void terms_add_text(Terms *terms, const char *text);
void terms_add(Terms *terms, const char *term);
void terms_add_all(Terms *terms, const Terms *more);

/* `choices` are separated by spaces. `term` may be NULL. */
#define term_is(term, choices) word_is_among(term, choices)
gboolean terms_have(const Terms *terms, const char *choices);
guint terms_shared(const Terms *a, const Terms *b);
/* How many of `terms` are neither in `known` nor among `excused`. */
guint terms_beyond(const Terms *terms, const Terms *known, const char *excused);
#define terms_within(terms, known) (terms_beyond(terms, known, "") == 0)
