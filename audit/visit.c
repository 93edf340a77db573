#include "audit/visit.h"

#include "audit/studio.h"
#include "lib/base/error.h"
#include "lib/base/url.h"
#include "lib/browser/examine.h"
#include "lib/check/evaluate.h"

#define MOST_DIALOGS 10

/* `note` says why the page never became idle; it is audited all the same. */
static gboolean settle(Tab *tab, gint64 timeout_ms, char **note, GError **error) {
    for (int count = 0; count < MOST_DIALOGS; count++) {
        g_autoptr(GError) failure = NULL;
        tab_settle(tab, deadline_in_ms(timeout_ms), &failure);
        if (tab_get_dialog(tab)) {
            tab_answer_dialog(tab, FALSE, NULL);
            continue;
        }
        if (g_error_matches(failure, RB_ERROR, RB_ERROR_TIMEOUT)) {
            *note = g_strdup(failure->message);
            return tab_wait_frames(tab, 1, deadline_in_ms(0), error);
        }
        if (failure)
            g_propagate_error(error, g_error_copy(failure));
        return !failure;
    }
    return rb_fail(error, RB_ERROR_FAILED, "it opens one native dialog after another");
}

static gboolean has_same_path(const char *a, const char *b) {
    a = url_after_origin(a);
    b = url_after_origin(b);
    gsize length = strcspn(a, "?");
    return length == strcspn(b, "?") && strncmp(a, b, length) == 0;
}

/* Why what the tab shows is not the screen that was asked for, or NULL. */
static char *diagnose(Tab *tab, const char *url, const SweepOrder *order) {
    if (tab_get_status(tab) >= 400)
        return g_strdup_printf("the app answered HTTP %d", tab_get_status(tab));
    /* That the front door leads to the sign-in page is no fault. */
    if (has_same_path(url, tab_get_url(tab)) || g_str_equal(url_after_origin(url), "/"))
        return NULL;
    Deadline deadline = deadline_in_ms(order->timeout_ms);
    g_autoptr(Snapshot) snapshot = tab_snapshot(tab, deadline, NULL);
    return snapshot ? snapshot_diagnose(snapshot) : NULL;
}

static cJSON *load_and_sweep(Tab *tab, const char *url, const SweepOrder *order, GError **error) {
    Setting first = g_array_index(order->matrix, Setting, 0);
    Deadline deadline = deadline_in_ms(order->timeout_ms);
    g_autofree char *note = NULL;
    /* Scripts that measure the screen once, on loading, see the narrowest. */
    if (!tab_emulate_screen(tab, first.width, first.height, deadline, error) ||
        !tab_open_afresh(tab, url, deadline, error) ||
        !settle(tab, order->timeout_ms, &note, error))
        return NULL;
    g_autofree char *ailment = diagnose(tab, url, order);
    cJSON *screen =
        ailment ? sweep_failed_screen(tab, order, ailment) : sweep_screen(tab, order, error);
    if (screen && !ailment && note)
        cJSON_AddItemToArray(json_get(screen, "notes"), cJSON_CreateString(note));
    return screen;
}

cJSON *visit_list_stored(Tab *tab, gint64 timeout_ms) {
    g_autoptr(Studio) studio = studio_new(tab, "", timeout_ms, NULL);
    cJSON *stored =
        studio ? tab_call(tab, "auditListStored", NULL, deadline_in_ms(timeout_ms), NULL) : NULL;
    /* An origin that no page has, so that nothing is forgotten which the sign-in may need. */
    return stored ? stored : json_object_new("s", "origin", "unknown");
}

cJSON *visit_address(Tab **tab, const char *url, const cJSON *kept, const SweepOrder *order,
                     GError **error) {
    g_autoptr(GError) failure = NULL;
    cJSON *screen = load_and_sweep(*tab, url, order, &failure);
    if (g_error_matches(failure, RB_ERROR, RB_ERROR_STALE) && !tab_get_dialog(*tab)) {
        g_clear_error(&failure);
        screen = load_and_sweep(*tab, url, order, &failure);
    }
    /* What one page was refused must not be blamed on the next. */
    tab_check_guard(*tab, NULL);
    if (screen) {
        cJSON_Delete(tab_call(*tab, "auditForget", cJSON_Duplicate(kept, TRUE),
                              deadline_in_ms(order->timeout_ms), NULL));
        return screen;
    }
    Tab *fresh = tab_replace(*tab, error);
    if (!fresh)
        return NULL;
    *tab = fresh;
    return sweep_failed_screen(NULL, order, failure->message);
}
