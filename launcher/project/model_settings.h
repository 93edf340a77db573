/* The `model`, `models` and `token_budget` keys of roadbook.yaml. */
#pragma once

#include "lib/base/tree.h"

#define DEFAULT_TOKEN_BUDGET 50000

typedef struct {
    cJSON *general; /* `model`, or NULL */
    cJSON *by_job;  /* `models`, or NULL */
    gint64 budget;  /* for one run of one scenario */
} ModelSettings;

/* Readers for the table in settings.c; `field` is the ModelSettings. */
gboolean model_settings_read_general(const Tree *node, void *field, GError **error);
gboolean model_settings_read_by_job(const Tree *node, void *field, GError **error);
gboolean model_settings_read_budget(const Tree *node, void *field, GError **error);
void model_settings_clear(ModelSettings *settings);

/* What models_new takes, with what is left of the budget. It holds the keys, which from then on
 * are secrets. */
cJSON *model_settings_export(const ModelSettings *settings, gint64 spent);
