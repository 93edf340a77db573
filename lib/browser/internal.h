/* State that the files of this folder share. */
#pragma once

#include "lib/base/error.h"
#include "lib/browser/cdp.h"
#include "lib/browser/chronicle.h"
#include "lib/browser/guard.h"
#include "lib/browser/mocks.h"
#include "lib/browser/tab.h"
#include "lib/browser/traffic.h"

#define WORLD_NAME "roadbook"
/* For calls that wait on the browser alone, not on the app. */
#define BROWSER_PATIENCE_MS 30000
/* How long an announced navigation or popup may take to show up as a request or a tab. */
#define ANNOUNCEMENT_MS 1500

typedef struct Mocks Mocks;

struct Browser {
    Cdp *cdp;
    cJSON *options;
    BrowserManner manner;
    GStrv origins, background_requests, background_timers;
    char *world_script, *main_world_script;
    GPtrArray *tabs;      /* Tab, oldest first */
    GHashTable *sessions; /* CDP session id to Tab; a tab has more for its frames and workers */
    GHashTable *workers;  /* the session of a shared or service worker to its context's id */
    GHashTable *foreign_workers; /* the target id of one in a context that is not ours, to that */
    GHashTable *contexts;        /* ids of the contexts that are ours */
    GPtrArray *clocks;    /* the code of each timer that was seen to arm itself again and again */
    const char *entering; /* the target id of a blank tab, while it is being taken over */
    gboolean bypasses_cache;
    OutgoingWatcher watcher;
    gpointer watcher_data;
    gboolean pauses_outgoing;
    Mocks *mocks;
    BrowserLog log;
    Chronicle *chronicle; /* NULL unless one is kept */
    struct {
        gboolean wrote, stored;
    } effects; /* see browser_describe_effects */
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
    PageLog log;
    GPtrArray *own_inputs; /* text */
    gboolean is_left;      /* see left_page.h */
    cJSON *failed_feeds;   /* the FailedRequests that the runner saw in a document that it left */
    gboolean closed, crashed;
    gboolean read_cached_data;
    gboolean had_input;
    gboolean has_unsent_input; /* no write has followed the last one */
    char *unsent_word;         /* the last one that was typed, until a write carries it */
    gboolean writes_forbidden;
    gboolean is_ahead; /* its clock has been run forward */
    int held_keys;     /* CDP's `modifiers` */
    gint64 raised_us;  /* when it was opened, or last switched to */
    guint activity;    /* grows with everything that restarts a wait for quiet */
    guint app_posts;   /* writes by POST to the app's site */
    guint documents;   /* how many the main frame has committed */
    Deadline expected; /* until when an announced navigation or popup is waited for */
    char *requested_url;
    int status;
    char *load_error;     /* why the main frame shows the browser's error page */
    char *exception;      /* the first that this document did not catch */
    char *refusal;        /* what the guard last stopped */
    char *last_challenge; /* the request that was last given the HTTP credentials */
    NativeDialog *dialog;
    cJSON *dialog_answer; /* what a person answered to it in the window */
    cJSON *watch_script;  /* names the script that watches a person in new documents */
    cJSON *chooser;       /* the open file chooser: session, backendNodeId */
    cJSON *drag;          /* data of the native drag under way */
    cJSON *stylesheets;   /* their headers by id, while styles are tracked */
};

/* browser.c */
/* For a tab that is open already. */
Tab *browser_attach_tab(Browser *browser, const char *context_id, const char *target_id,
                        GError **error);

/* tab.c */
Tab *tab_new(Browser *browser, const cJSON *target, const char *session);
void tab_free(Tab *tab);
void native_dialog_free(NativeDialog *dialog);
/* For a page to take an input or answer a call, which a script in a loop keeps it from. */
Deadline tab_answer_deadline(const Tab *tab);
/* Ends early, with RB_ERROR_STALE, if the tab closes or a native dialog blocks it. */
cJSON *tab_await(Tab *tab, int id, Deadline deadline, GError **error);
/* For a command whose result does not matter. */
gboolean tab_command(Tab *tab, const char *session, const char *method, cJSON *params,
                     Deadline deadline, GError **error);

/* cache.c */
/* Adds the Fetch patterns of the requests that must not be answered from the cache. */
void cache_add_patterns(const Browser *browser, cJSON *patterns);
/* The headers with which a paused request goes past the cache, or NULL to leave it as it is. */
cJSON *cache_list_headers(const Tab *tab, const cJSON *params);
void cache_on_response(Tab *tab, const cJSON *params);

/* effects.c */
void tab_note_typed(Tab *tab, const char *text);
void browser_note_stored(Browser *browser);
void browser_note_write(Tab *tab, const cJSON *request);

/* events.c */
void log_add_line(GPtrArray *log, const char *whole);
/* `params` are those of Runtime.consoleAPICalled and Runtime.exceptionThrown. */
char *console_call_to_text(const cJSON *params);
const char *exception_get_text(const cJSON *params);
void tab_on_event(Tab *tab, const char *session, const char *method, const cJSON *params);

/* workers.c */
gboolean target_is_shared_worker(const cJSON *target);
/* FALSE if its context is not ours. */
gboolean workers_adopt(Browser *browser, const cJSON *target, const char *session);
/* Attaches to those that were running before the context became ours. */
void workers_enter_context(Browser *browser, const char *context_id);
/* The tab that stands for a shared or service worker's session, or NULL. */
Tab *workers_find_tab(const Browser *browser, const char *session);

/* guard.c */
/* `tab` is NULL for a shared or service worker. */
void guard_enable(Browser *browser, const Tab *tab, const char *session);
void guard_on_request(Tab *tab, const char *session, const cJSON *params);
/* For a request that is on its way already; `params` are those of the Network event. */
void guard_on_sent(Tab *tab, const cJSON *params);
void guard_on_challenge(Tab *tab, const char *session, const cJSON *params);

/* mocks.c */
Mocks *mocks_new(void);
void mocks_free(Mocks *mocks);
/* For a tab that is left open: its mocks go on in the next connection, so it counts as mocked. */
cJSON *mocks_export(Tab *tab);
void mocks_import(Browser *browser, const cJSON *exported);
/* For a paused request. Returns whether a mock has answered it. */
gboolean mocks_answer(Tab *tab, const char *session, const cJSON *params);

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
