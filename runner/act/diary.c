#include "runner/act/diary.h"

#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/page/model/area.h"
#include "lib/page/model/collection.h"
#include "lib/page/model/search.h"
#include "lib/page/model/widget.h"

#define MOST_PAGES 40

static void mention_free(Mention *mention) {
    g_free(mention->text);
    g_free(mention);
}

static void page_seen_free(PageSeen *page) {
    snapshot_free(page->snapshot);
    g_free(page);
}

Diary *diary_new(Session *session) {
    Diary diary = {session, g_ptr_array_new_with_free_func((GDestroyNotify)mention_free),
                   g_ptr_array_new_with_free_func((GDestroyNotify)page_seen_free),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&diary, sizeof diary);
}

void diary_free(Diary *diary) {
    g_ptr_array_unref(diary->mentions);
    g_ptr_array_unref(diary->pages);
    g_hash_table_unref(diary->passwords);
    g_free(diary);
}

guint diary_count_changes(const Diary *diary) {
    const BrowserLog *log = browser_get_log(diary->session->browser);
    return log->writes + log->local_changes - diary->earlier_changes;
}

void diary_restart(Diary *diary) {
    g_ptr_array_set_size(diary->mentions, 0);
    g_ptr_array_set_size(diary->pages, 0);
    diary->earlier_changes += diary_count_changes(diary);
}

static void mention(Diary *diary, const char *text, gboolean is_entered) {
    /* A one-time code is still its hole here. */
    if (text_is_empty(text) || secrets_found_in(text) || strstr(text, "{" TOTP_PREFIX))
        return;
    Mention added = {g_strdup(text), is_entered, diary_count_changes(diary)};
    g_ptr_array_add(diary->mentions, g_memdup2(&added, sizeof added));
}

static char *resolve(const Diary *diary, const Value *value) {
    return value ? value_resolve(value, session_get_values(diary->session), NULL) : NULL;
}

static void note_entry(Diary *diary, const Action *action, const Value *value, const Node *node) {
    g_autofree char *text = resolve(diary, value);
    if (!text || (node && action->kind == ACTION_TYPE && node_is_search_field(node)))
        return;
    g_autofree char *file = action->kind == ACTION_UPLOAD ? g_path_get_basename(text) : NULL;
    if (node && word_is_among(node_attribute(node, "type"), "password"))
        g_hash_table_add(diary->passwords, g_steal_pointer(&text));
    else
        mention(diary, file ? file : text, TRUE);
}

/* `the row with "Ada"`, `next to "Ada"`, or a click on the words that a row begins with. */
static void note_row(Diary *diary, const Target *target, const Node *node) {
    const Region *region = target->region;
    const Node *row = node_find_row(node), *lead = row ? node_lead(row) : NULL;
    g_autofree char *text =
        resolve(diary, region && region->kind == REGION_ROW ? region->name
                       : target->next_to                    ? target->next_to
                       : lead && node_contains(node, lead) && !node_is_of_kind(node, KIND_BUTTON) &&
                               !node_closest(node, node_is_chrome)
                           ? target->name
                           : NULL);
    mention(diary, text, FALSE);
}

static void note_page(Diary *diary, const Snapshot *snapshot) {
    guint changes = diary_count_changes(diary);
    for (guint i = 0; i < diary->pages->len; i++) {
        const PageSeen *page = diary->pages->pdata[i];
        if (page->changes == changes && g_str_equal(page->snapshot->url, snapshot->url))
            return;
    }
    Session *session = diary->session;
    /* A dialog hides the page, and the snapshot of the action is the gate's to keep. */
    PageSeen page = {
        snapshot_find_dialog(snapshot)
            ? NULL
            : tab_snapshot(session_get_tab(session), deadline_in_ms(session->timeout_ms), NULL),
        changes};
    if (page.snapshot && diary->pages->len == MOST_PAGES)
        g_ptr_array_remove_index(diary->pages, 0);
    if (page.snapshot)
        g_ptr_array_add(diary->pages, g_memdup2(&page, sizeof page));
}

void diary_note_use(Diary *diary, const Action *action, const Node *node) {
    note_entry(diary, action, action->value, node);
    for (guint i = 0; action->more_files && i < action->more_files->len; i++)
        note_entry(diary, action, action->more_files->pdata[i], node);
    if (!node || !json_flag(diary->session->job->order, "traces"))
        return;
    if (action->target)
        note_row(diary, action->target, node);
    note_page(diary, node->snapshot);
}

cJSON *diary_list_sent(const Diary *diary) {
    cJSON *sent = cJSON_CreateArray();
    for (guint i = 0; i < diary->mentions->len; i++) {
        const Mention *mention = diary->mentions->pdata[i];
        if (mention->is_entered && mention->changes < diary_count_changes(diary))
            cJSON_AddItemToArray(sent, cJSON_CreateString(mention->text));
    }
    return sent;
}
