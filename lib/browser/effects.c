/* Where a flow has left its changes: with the app's server, in the browser, or both. */
#include "lib/base/url.h"
#include "lib/browser/internal.h"

void browser_note_stored(Browser *browser) {
    browser->log.stored = browser->effects.stored = TRUE;
    browser->log.local_changes++;
}

/* Letters and digits of ASCII stand in a form, in JSON and in an address as they were typed. */
void tab_note_typed(Tab *tab, const char *text) {
    g_autofree char *spaced =
        g_strcanon(g_strdup(text), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, ' ');
    const char *space = strrchr(g_strstrip(spaced), ' ');
    g_free(tab->unsent_word);
    tab->unsent_word = g_strdup(space ? space + 1 : spaced);
}

/* A body that the browser does not show is taken to carry it. */
static gboolean carries(const cJSON *request, const char *word) {
    const char *body = json_string(request, "postData");
    return strstr(json_text(request, "url"), word) ||
           (body ? strstr(body, word) != NULL : json_flag(request, "hasPostData"));
}

void browser_note_write(Tab *tab, const cJSON *request) {
    if (!url_is_on_site(json_text(request, "url"), (const char *const *)tab->browser->origins))
        return;
    tab->app_posts += g_str_equal(json_text(request, "method"), "POST");
    tab->has_unsent_input = FALSE;
    if (tab->unsent_word && carries(request, tab->unsent_word))
        g_clear_pointer(&tab->unsent_word, g_free);
    tab->browser->effects.wrote = TRUE;
}

void browser_forget_effects(Browser *browser) {
    browser->effects.wrote = browser->effects.stored = FALSE;
    for (guint i = 0; i < browser->tabs->len; i++)
        traffic_forget_failed_writes(((Tab *)browser->tabs->pdata[i])->traffic);
}

cJSON *browser_describe_effects(const Browser *browser) {
    g_autofree char *failed = NULL;
    for (guint i = 0; i < browser->tabs->len && !failed; i++)
        failed = traffic_find_failed_write(((const Tab *)browser->tabs->pdata[i])->traffic,
                                           (const char *const *)browser->origins);
    return json_object_new("bbs", "wrote", browser->effects.wrote, "stored",
                           browser->effects.stored, "failed_write", failed);
}
