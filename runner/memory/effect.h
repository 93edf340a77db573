/* What came of one use of an element, as a passing run saw it. Each flow has its own, since one
 * button sends other values, or nothing, in another scenario. */
#pragma once

#include "lib/base/tree.h"
#include "runner/memory/write.h"

typedef struct {
    char *flow;
    guint turn;           /* the flow's first use of the element is 1 */
    char *place;          /* the heading and the form that it stood in; may be NULL */
    GPtrArray *writes;    /* Write: what it has been seen to send, with its confirmation */
    gboolean is_quiet;    /* it has been seen to send no request */
    gboolean is_local;    /* it changed the browser's storage or used a socket instead */
    GPtrArray *red_lines; /* the limits that applied on its page */
    char *option;         /* the value of the option that was chosen, or NULL */
    GPtrArray *options;   /* the names of the options beside that one */
} Effect;

Effect *effect_new(const char *flow, guint turn);
void effect_free(Effect *effect);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Effect, effect_free)

/* Nothing has been learned yet. */
gboolean effect_is_blank(const Effect *effect);
/* Whether sending the same would show that a control of any name is this one. Takes NULL. */
gboolean effect_can_prove(const Effect *effect);
/* Whether it changes something in a way that cannot be held or told apart. Takes NULL. */
gboolean effect_needs_names(const Effect *effect);
gboolean effect_carries_values(const Effect *effect);
/* The remembered write that the request fits, or NULL. */
const Write *effect_find_write(const Effect *effect, const Request *request, const Inputs *inputs,
                               Fit fit);
/* Adds those of the Requests that are new to it. Returns the last of them in words, or NULL. */
char *effect_learn(Effect *effect, const GPtrArray *requests, const Inputs *inputs);
/* Its writes in words, or "nothing". Takes NULL. */
char *effect_describe(const Effect *effect);

Effect *effect_read(const Tree *map, GError **error);
cJSON *effect_to_json(const Effect *effect);
