/* expect.yaml: what a person expects, as sentences that are not yet parsed. */
#pragma once

#include "lib/base/source.h"

typedef struct {
    char *text;
    Mark mark;
} Sentence;

typedef struct {
    Sentence go;
    GPtrArray *checks; /* Sentence, at least one */
} ExpectStep;

typedef struct {
    Source *source;
    char *goal;       /* may be NULL */
    GPtrArray *steps; /* ExpectStep, at least one */
} Expect;

Expect *expect_load(const char *path, GError **error);
/* Takes `source`. */
Expect *expect_parse(Source *source, GError **error);
void expect_free(Expect *expect);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expect, expect_free)

/* What follows "visually," or "看起来" at the start of the sentence, else NULL. Lent. */
const char *sentence_after_visually(const char *sentence);
