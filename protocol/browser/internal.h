/* State that the files of this folder share. */
#pragma once

#include "protocol/base/error.h"
#include "protocol/browser/cdp.h"
#include "protocol/browser/tab.h"
#include "protocol/browser/traffic.h"

#define WORLD_NAME "roadbook"
/* For calls that wait on the browser alone, not on the app. */
#define BROWSER_PATIENCE_MS 30000
/* How long an announced navigation or popup may take to show up as a request or a tab. */
#define ANNOUNCEMENT_MS 1500

struct Browser {
    Cdp *cdp;
    cJSON *options;
    BrowserManner manner;
    GStrv origins, background_requests, background_timers;
    char *user_agent, *world_script;
    GPtrArray *tabs;      /* Tab, oldest first */
    GHashTable *sessions; /* CDP session id to Tab; a tab has more for its frames and workers */
    GHashTable *contexts; /* ids of the contexts that are ours */
    GPtrArray *clocks;    /* the code of each timer that was seen to arm itself again and again */
    const char *entering; /* the target id of a blank tab, while it is being taken over */
    BrowserLog log;
};

typedef struct {
    char *id, *parent_id, *session, *url;
    char *world;   /* unique id of our isolated world's context; NULL between documents */
    int world_id;  /* the same, as the DOM domain names it */
    int owner_ref; /* the iframe element in the parent's world; -1 until it is asked for */
} Frame;

struct Tab {
    Browser *browser;
    char *target_id, *context_id, *session;
    GPtrArray *frames; /* Frame; the main one first, parents before children */
    Traffic *traffic;
    gboolean closed, crashed;
    gboolean had_input;
    gboolean writes_forbidden;
    guint activity;    /* grows with everything that restarts a wait for quiet */
    guint documents;   /* how many the main frame has committed */
    Deadline expected; /* until when an announced navigation or popup is waited for */
    char *requested_url;
    int status;
    char *load_error;     /* why the main frame shows the browser's error page */
    char *refusal;        /* what the guard last stopped */
    char *last_challenge; /* the request that was last given the HTTP credentials */
    NativeDialog *dialog;
    cJSON *dialog_answer; /* what a person answered to it in the window */
    cJSON *watch_script;  /* names the script that watches a person in new documents */
    cJSON *chooser;       /* the open file chooser: session, backendNodeId */
    cJSON *drag;          /* data of the native drag under way */
    cJSON *stylesheets;   /* their headers by id, while styles are tracked */
};

/* tab.c */
Tab *tab_new(Browser *browser, const cJSON *target, const char *session);
void tab_free(Tab *tab);
void native_dialog_free(NativeDialog *dialog);
/* Ends early, with RB_ERROR_STALE, if the tab closes or a native dialog blocks it. */
cJSON *tab_await(Tab *tab, int id, Deadline deadline, GError **error);
/* For a command whose result does not matter. */
gboolean tab_command(Tab *tab, const char *session, const char *method, cJSON *params,
                     Deadline deadline, GError **error);

/* events.c */
void tab_on_event(Tab *tab, const char *session, const char *method, const cJSON *params);

/* guard.c */
void guard_enable(Tab *tab, const char *session);
void guard_on_request(Tab *tab, const char *session, const cJSON *params);
void guard_on_challenge(Tab *tab, const char *session, const cJSON *params);

/* frame.c */
void frame_free(Frame *frame);
Frame *frame_find(const Tab *tab, const char *id);
Frame *frame_ensure(Tab *tab, const char *id, const char *parent_id);
void frame_remove_children(Tab *tab, const char *id);
/* The ids of the frames that are on allowed origins and have a document, the main one first. */
GStrv frames_list_readable(const Tab *tab);
/* Runs the page script's roadbook.`function`(`argument`), which it takes, and returns what that
 * gave or promised. RB_ERROR_STALE if the document went away. */
cJSON *frame_call(Tab *tab, const char *frame_id, const char *function, cJSON *argument,
                  Deadline deadline, GError **error);
/* The ref of the frame's iframe element in its parent, or -1 with an error. */
int frame_find_owner(Tab *tab, const char *frame_id, Deadline deadline, GError **error);

/* pointer.c */
/* Notes that the page is about to get real input. */
void tab_begin_input(Tab *tab);
/* Waits for an input command; a dialog or a closed tab is an answer too. */
gboolean tab_await_input(Tab *tab, int id, GError **error);
