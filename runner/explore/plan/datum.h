/* A value that a goal may use: one of the intent's parameters, or one written in the goal. */
#pragma once

#include "lib/language/value.h"
#include "protocol/intent.h"
#include "runner/explore/plan/terms.h"

typedef struct {
    char *name; /* NULL if it is written in the goal */
    Value *value;
    char *text;
    char *shown;        /* in messages */
    Terms *label;       /* what it is called */
    Terms *alias;       /* what the goal calls a parameter: `the headline {title}` */
    const char *topic;  /* as name_topic gives it, "file", or NULL */
    gboolean used;      /* typed, or looked for, already */
    gboolean is_object; /* what the thing is called: `add a task {milk}` */
} Datum;

/* `pattern` may hold {holes}. */
Datum *datum_new(const char *name, const char *pattern, GHashTable *values);
void datum_free(Datum *datum);
/* The intent's parameters in order. */
GPtrArray *data_from_parameters(const Intent *intent, GHashTable *values);
/* Whether `text` holds the datum as whole words; with `wholly`, and nothing else. */
gboolean datum_is_in(const Datum *datum, const char *text, gboolean wholly);
gboolean data_are_in(const GPtrArray *data, const char *text, gboolean wholly); /* any of them */
