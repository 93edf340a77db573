/* The runner's state: who is acting, in which tab, in which flow, with which values. */
#pragma once

#include "lib/base/error.h"
#include "lib/browser/outlook.h"
#include "lib/llm/model.h"
#include "protocol/job.h"
#include "runner/memory/atoms.h"
#include "runner/session/flow.h"

/* The persona that a flow starts as. Others are named after the scenario that signs them in. */
#define MAIN_PERSONA ""

/* A flow that is being played, and the one whose `do` or `as` started it. */
typedef struct Call Call;
struct Call {
    Flow *flow;
    GHashTable *values; /* the caller's, then the flow's parameters, then what it remembers */
    Call *caller;
    GHashTable *turns; /* an Entry to how often this call has used its element */
};

typedef struct StateAudit StateAudit;
typedef struct Stage Stage;
typedef struct Healing Healing;
typedef struct Gate Gate;
typedef struct Timeline Timeline;

typedef struct Session Session;

struct Session {
    /* Healing and exploring act through the player, which is built on them. */
    gboolean (*perform)(Session *session, const Action *action, const GPtrArray *anchors,
                        GError **error);
    /* The last way of healing is to explore, which is built on healing. */
    int (*explore_lost_action)(Healing *healing, GError **error);
    Job *job;
    Browser *browser;
    Models *models;
    const char *base_url;
    gint64 timeout_ms;
    GPtrArray *flows;       /* Flow: all that this run may play */
    GHashTable *names;      /* a scenario as playbooks name it, to its flow's name */
    GHashTable *tabs;       /* persona to its first Tab */
    GHashTable *remembered; /* name to text */
    GHashTable *codes;      /* "totp.X" to the code that the action under way was given */
    Call *call;
    Gate *gate;
    Timeline *timeline;
    Stage *stage;         /* the step that is being replayed, or NULL */
    GHashTable *rewrites; /* a healed PlaybookStep to its new lines, "" for those that stay */
    Atoms *atoms;         /* NULL until learn.c needs them */
    Tab *tab;             /* the acting persona's; use session_get_tab */
    gboolean starts_over; /* base_url is to be opened before the next look at the page */
    gboolean untouched;   /* base_url was just opened, and nothing done there */
    gboolean settled;     /* no input since the page was last idle */
    gboolean hurried;     /* that wait was brief */
    gboolean restless;    /* this page never became idle, so it is not waited for long again */
    gboolean healed;      /* since the last screenshot */
    Snapshot *spare;      /* see session_spare_snapshot */
    Deadline spare_until;
    GPtrArray *missed_signs; /* text: those that never came */
    char *unproven_route;    /* why a FAIL could be the fault of a route that was just explored; or
                                NULL */
    guint screenshots, heal_pictures;
    guint refusals_told;
    StateAudit *audit; /* while a scenario is being audited */
};

Session *session_new(Job *job, GError **error);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

Flow *session_find_flow(const Session *session, const char *name, GError **error);
/* The tab in front, which is a popup while one is open. */
Tab *session_get_tab(const Session *session);
GHashTable *session_get_values(const Session *session);
/* Gives the persona a new context and tab, at base_url, and acts as it from now on. */
gboolean session_begin_persona(Session *session, const char *persona, GError **error);
/* Has the launcher read the storage that the persona's login has just left, if it needs that. */
void session_keep_login_storage(Session *session, const char *persona);
gboolean session_open(Session *session, const char *address, GError **error);
void session_remember(Session *session, const char *name, const char *value);

/* Waits for the page to be idle, if anything was done since it last was. A native dialog that is
 * open stays open. Fails if a navigation was refused or a write is never answered. */
gboolean session_settle(Session *session, GError **error);
/* Dismisses and reports native dialogs that the playbook did not answer, and settles. */
gboolean session_prepare(Session *session, GError **error);
/* The same by tab_settle_briefly, where what is wanted is waited for anyway if it is not there. */
gboolean session_settle_briefly(Session *session, GError **error);
gboolean session_prepare_briefly(Session *session, GError **error);
/* The front tab now, idle or not; tries again while its document changes. */
Snapshot *session_snapshot(Session *session, Deadline deadline, GError **error);
/* Takes a snapshot of the idle page that led to no input. A look that follows at once gets it. */
void session_spare_snapshot(Session *session, Snapshot *snapshot);
/* Lets pending saves finish, as leaving the page would lose them. */
gboolean session_drain(Session *session, GError **error);

/* Fails in a strict run, saying what would have been changed. */
gboolean session_may_change(const Session *session, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Tells the user something about the current step. */
void session_note(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* At a step's end: a screenshot if it stopped or healed, or if all steps get one. Else NULL. */
char *session_picture_step(Session *session, gboolean done);
/* Saves it for the launcher, which takes it once a message names it. */
gboolean session_save_picture(const char *name, GBytes *picture);
/* Saves a screenshot for the run folder and returns its name, or NULL if none could be taken. */
char *session_save_screenshot(Session *session);
