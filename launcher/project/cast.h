/* The scenarios that one run may play: its own, its login, and those that `do` and `as` name. All
 * their files are read before anything starts. */
#pragma once

#include "launcher/project/catalog.h"
#include "launcher/project/settings.h"
#include "protocol/expect.h"
#include "protocol/intent.h"
#include "protocol/playbook.h"

typedef struct {
    const Scenario *scenario;
    Intent *intent;
    Playbook *playbook; /* NULL if there is none yet */
    GHashTable *parameters;
    gboolean set_up; /* its Setup was begun, so its Cleanup is owed */
} Part;

typedef struct {
    GPtrArray *parts;    /* Part; each after those that it calls */
    Part *lead;          /* NULL when only the login is played */
    Part *login;         /* may be NULL */
    Expect *expect;      /* may be NULL */
    GHashTable *names;   /* a scenario as it is written, to its full name */
    GPtrArray *personas; /* those whom the judge looks as, as written */
    gboolean needs_visitor;
    gboolean stays;           /* the first step reads the page that the flow leaves */
    gboolean checks_download; /* or else downloads are refused */
} Cast;

/* `scenario` may be NULL. With `judged`, it must have an expect.yaml. */
Cast *cast_load(const GPtrArray *catalog, const Settings *settings, const Scenario *scenario,
                gboolean judged, GError **error);
void cast_free(Cast *cast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cast, cast_free)

/* The set of Scenarios that some `login`, `do` or `as` names. Broken files are passed over. */
GHashTable *cast_list_helpers(const GPtrArray *catalog, const Settings *settings);
