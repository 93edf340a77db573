/* The models of a run, by job. Every question stands alone: there is no conversation. What a model
 * answers fits the question's schema, and is otherwise not to be trusted. */
#pragma once

#include "lib/base/deadline.h"
#include "lib/base/json.h"

typedef struct Model Model;

/* Hears "alive" during waits and "tokens" after each reply; takes `fields`. */
typedef void (*ModelListener)(gpointer data, const char *type, cJSON *fields);

typedef struct {
    Model *runner, *vision, *embeddings; /* NULL when not configured */
    GPtrArray *judges;                   /* Model; several are a quorum */
    gint64 budget, spent;                /* tokens, shared by all of them */
    ModelListener listener;
    gpointer listener_data;
} Models;

typedef struct {
    /* The text of a prompt file: the instructions, then turns that start with a line "## user" or
     * "## assistant". The last turn holds {{slots}}. */
    const char *prompt;
    const cJSON *slots;  /* name to text; secrets are masked on the way out */
    const cJSON *schema; /* see schema.h */
    GBytes *picture;     /* a PNG or a JPEG, or NULL */
} Question;

/* `settings` is the "models" object of a job, or NULL: runner, judge (a list), vision, embeddings,
 * budget. Nothing is loaded or sent yet. They must outlive the result. `listener` may be NULL. */
Models *models_new(const cJSON *settings, ModelListener listener, gpointer data);
void models_free(Models *models);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Models, models_free)

const char *model_get_name(const Model *model);
/* Fails with RB_ERROR_NOT_UNDERSTOOD when this one answer is refused, cut short or nonsense, and
 * with RB_ERROR_UNAVAILABLE when the model cannot be used, after which it is not tried again. */
cJSON *model_ask(Model *model, const Question *question, GError **error);
/* The cosine of each of the NULL-terminated `texts` with `query`. Vectors are kept for the life of
 * the model. Free with g_free. */
double *model_compare(Model *model, const char *query, const char *const *texts, GError **error);
