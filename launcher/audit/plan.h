/* What one `roadbook audit` is to look at. */
#pragma once

#include "launcher/host/launch.h"

/* An address, or a scenario. */
typedef struct {
    char *name; /* as the user wrote it */
    char *module;
    const Scenario *scenario; /* NULL for an address */
} AuditTask;

typedef struct {
    GPtrArray *tasks; /* AuditTask: the addresses, then the scenarios */
    guint address_count;
    GArray *matrix;
    guint workers;
} AuditPlan;

/* The flags; each may be NULL or 0. */
typedef struct {
    GStrv scenarios;
    char *sizes, *font_scales;
    int jobs;
} AuditFlags;

/* With no `addresses` and no scenarios it takes the modules of roadbook.yaml, or else base_url.
 * Addresses elsewhere than the project's app change the launch's settings. */
AuditPlan *audit_plan_new(Launch *launch, char **addresses, const AuditFlags *flags,
                          GError **error);
void audit_plan_free(AuditPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AuditPlan, audit_plan_free)
