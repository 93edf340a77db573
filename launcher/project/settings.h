/* roadbook.yaml, with one environment applied and defaults filled in. Strings are NULL when not
 * given; lists are never NULL. */
#pragma once

#include "launcher/project/model_settings.h"
#include "lib/base/json.h"

typedef enum { REUSE_IF_UNTOUCHED, REUSE_NEVER, REUSE_AFTER_WRITES } LoginReuse;
/* With no key the judge inherits all, but a PASS that may rest on a local copy is not let be. */
typedef enum { INHERITS_UNSET, INHERITS_ALL, INHERITS_COOKIES, INHERITS_AUTO } JudgeInherits;

typedef struct {
    char *root; /* absolute: the folder of roadbook.yaml, else the current folder */
    char *base_url;
    char *start;
    gint64 start_timeout_ms;
    char *serve; /* absolute */
    GStrv origins;
    char *login;
    GStrv logins; /* of every environment */
    LoginReuse reuse_login;
    gboolean strict;
    guint keep_runs;
    gboolean screenshots_always;
    gint64 timeout_ms, linger_ms;
    GStrv background_requests, background_timers;
    cJSON *names; /* as lib/language/selectors.h takes them; may be NULL */
    JudgeInherits judge_inherits;
    gboolean judge_service_workers; /* let them answer the judge; FALSE by default */
    int viewport_width, viewport_height;
    char *locale, *timezone;
    char *http_user, *http_password;
    gboolean ignore_https_errors;
    char *browser_path;
    GError
        *browser_fault; /* if that path leads nowhere; it matters only once a browser is needed */
    GStrv browser_args;
    char *cdp_url;
    ModelSettings models;
    cJSON *audit_modules;                 /* a name to its addresses; may be NULL */
    GStrv audit_sizes, audit_font_scales; /* may be NULL */
} Settings;

/* Looks for roadbook.yaml in the current folder and above; having none is no error. `environment`
 * and `base_url` are the flags' values, or NULL. `base_url` replaces the file's, and turns `serve`
 * and `start` off unless it is on the same port of the same host or is only a path or query. */
Settings *settings_load(const char *environment, const char *base_url, GError **error);
/* The `root` that settings_load would give. */
char *settings_find_root(void);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)
