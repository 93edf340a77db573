/* judgment.yaml: the judge's answers, in the shape of expect.yaml. Strings are owned, and NULL
 * when absent. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/outcome.h"

#include <glib.h>

/* The evidence of a visual check is this, and the name of its step's screenshot. */
#define PICTURE_EVIDENCE "the picture "

typedef struct {
    char *fact;     /* the check, as expect.yaml has it */
    Outcome result; /* pass, fail or blocked */
    char *evidence; /* each of its lines stands verbatim in the saved page */
    char *note;
    char *expected, *found;
    char *read_as; /* how its list, label or region was read */
    char *by;      /* "rules" or a model's name */
    /* Of a blocked check: sentences to paste, and what each gives on this page. Where there are
     * none and the sentence was not understood, the forms that may fit it. */
    GStrv cures, cure_results, forms;
} Answer;

typedef struct {
    char *go;
    char *restated; /* the links that were taken, if `go` has no address */
    gboolean reached;
    gboolean reloaded; /* FALSE for `stay on the page` */
    char *how;         /* the address and HTTP status, or why it was not reached */
    char *page;        /* the saved text's file, relative to judgment.yaml */
    char *screenshot;  /* likewise, if one was kept */
    GPtrArray *checks; /* Answer */
} JudgedStep;

typedef struct {
    GPtrArray *steps; /* JudgedStep */
} Judgment;

Judgment *judgment_new(void);
/* Both lend what they add. A new answer is blocked until it is decided. */
JudgedStep *judgment_add_step(Judgment *judgment, const char *go);
Answer *judged_step_add_answer(JudgedStep *step, const char *fact);
void answer_clear(Answer *answer);
/* Adds `cures`, `cure_results` and `forms`, as far as it has them. */
void answer_add_advice(const Answer *answer, cJSON *json);

Judgment *judgment_load(const char *path, GError **error);
/* Secrets are masked in all but `go` and `fact`, which must mirror the user's file. */
gboolean judgment_save(const Judgment *judgment, const char *path, GError **error);
void judgment_free(Judgment *judgment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Judgment, judgment_free)
