/* From the facts that the matcher found to typed forms. Each fact is taken as it is used, and one
 * that is left over refuses the sentence, so no phrasing can lose a word unnoticed. */
#pragma once

#include "lib/base/json.h"
#include "lib/language/forms.h"

typedef struct {
    GPtrArray *taken;    /* the facts taken so far, which stay valid to the end */
    const char *refusal; /* the first reason why the sentence has no one meaning */
    gboolean in_action;
    gboolean saw_this_page;  /* in the present clause */
    gboolean saw_loose_name; /* a target was named by plain words, which may only describe it */
    gboolean saw_bare_name;  /* anywhere in the sentence */
} Builder;

void builder_refuse(Builder *builder, const char *reason);
/* Each takes the first fact with the key out of `facts`, and gives NULL or FALSE if there is none.
 */
cJSON *take(Builder *builder, cJSON *facts, const char *key);
const char *take_text(Builder *builder, cJSON *facts, const char *key);
/* The place of the fact's text in the NULL-terminated `names`, or `otherwise`. */
int take_choice(Builder *builder, cJSON *facts, const char *key, const char *const *names,
                int otherwise);
Value *take_value(Builder *builder, cJSON *facts, const char *key);
/* A value that is not blank. */
Value *take_words(Builder *builder, cJSON *facts, const char *key);
char *take_noun(Builder *builder, cJSON *facts, const char *key);
Region *take_region(Builder *builder, cJSON *facts, const char *key);
Target *take_target(Builder *builder, cJSON *facts, const char *key);

Region *region_new(RegionKind kind);
/* Puts `*region`, NULL for the page, inside `outer`, which it takes. */
void region_nest(Region **region, Region *outer);

/* The forms of whole sentences. What they return is void once builder->refusal is set. */
Check *build_check(Builder *builder, cJSON *facts, const char *text);
Action *build_action(Builder *builder, cJSON *facts, const char *text);
Route *build_route(Builder *builder, cJSON *facts);
RedLine *build_red_line(Builder *builder, cJSON *facts, const char *text);
