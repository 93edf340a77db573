#include "runner/act/typing.h"

#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/browser/input.h"
#include "lib/page/snapshot/node.h"
#include "lib/page/snapshot/words.h"
#include "runner/act/readback.h"
#include "runner/act/red_lines.h"
#include "runner/act/state.h"
#include "runner/session/one_time_codes.h"

#define LONGEST_QUOTE 80
/* An editor draws only a part of a longer text. */
#define LONGEST_READ_BACK 2000

struct Typed {
    Target *target;
    char *text, *before;
    guint pages;
    gboolean was_retyped;
};

void typed_free(Typed *typed) {
    target_free(typed->target);
    g_free(typed->text);
    g_free(typed->before);
    g_free(typed);
}

/* In a field of one line, a line break is the Enter key. A playbook may mean that; data does not.
 */
static gboolean allow_line_breaks(Session *session, const Node *node, const Value *value,
                                  const char *text, GError **error) {
    if (!node_has_tag(node, "input") || !strpbrk(text, "\r\n"))
        return TRUE;
    if (!strchr(value->pattern, '\n'))
        return rb_fail(error, RB_ERROR_FAILED,
                       "it holds one line, and the line break in %s would send its form",
                       value->pattern);
    return red_lines_allow_key(session, node->snapshot, node, "Enter", error);
}

static gboolean agrees(const Node *node, const char *text, const FieldContent *content) {
    /* The page's own limit on length is not the runner's slip; nor is a code spread over boxes. */
    if ((content->is_full || content->has_passed_focus) && *content->text &&
        g_str_has_prefix(text, content->text))
        return TRUE;
    if (!*text)
        return !*node->value || !g_str_equal(content->text, node->value) ||
               !words_match("[\\pL1-9]", content->text);
    return node_has_tag(node, "input") ? readback_line_agrees(text, content->text)
                                       : readback_text_agrees(text, content->text);
}

/* A field for tags or scans empties itself, having taken the text. */
static gboolean was_taken(Session *session, const Node *node, const char *text) {
    g_autoptr(Snapshot) now = session_snapshot(session, deadline_in_ms(session->timeout_ms), NULL);
    return !hold_is_unsent(session->gate->hold) || !now ||
           (*text && !g_str_equal(now->text->str, node->snapshot->text->str));
}

/* Sets `wrong` to what the field holds, unless that is the text or cannot be read any more. */
static gboolean read_back(Session *session, const Node *node, const char *text, char **wrong,
                          GError **error) {
    session->settled = FALSE;
    if (!session_settle_briefly(session, error))
        return FALSE;
    g_auto(FieldContent) content = {0};
    if (!input_read(session_get_tab(session), node, &content) || agrees(node, text, &content))
        return TRUE;
    gboolean has_emptied =
        !*content.text || (strpbrk(text, ",;") && g_str_has_suffix(text, content.text) &&
                           !words_match("^[\\d.,]+$", text));
    if (!has_emptied || !was_taken(session, node, text))
        *wrong = g_steal_pointer(&content.text);
    return TRUE;
}

static gboolean fill_surely(Session *session, const Node *node, const char *text, GError **error) {
    Tab *tab = session_get_tab(session);
    if (!input_fill(tab, node->snapshot, node, text, error))
        return FALSE;
    session->settled = FALSE;
    if (strlen(text) > LONGEST_READ_BACK ||
        (node_has_tag(node, "input") && strpbrk(text, "\r\n\t")))
        return TRUE;
    g_autofree char *first = NULL, *second = NULL;
    if (!read_back(session, node, text, &first, error) ||
        (first && (!input_fill_slowly(tab, node, text, error) ||
                   !read_back(session, node, text, &second, error))))
        return FALSE;
    if (!second)
        return TRUE;
    /* A part of a secret would not be recognised as one. */
    if (secrets_found_in(text) || words_match("^password$", node_attribute(node, "type")))
        return rb_fail(error, RB_ERROR_FAILED, "it does not hold what was typed");
    g_autofree char *masked = secrets_mask(second);
    g_autofree char *held = text_shorten(masked, LONGEST_QUOTE),
                    *meant = text_shorten(text, LONGEST_QUOTE);
    return rb_fail(error, RB_ERROR_FAILED,
                   "it holds \"%s\" after \"%s\" was typed, also at a person's pace; write the "
                   "value as the field takes it",
                   held, meant);
}

static const Node *find_again(Session *session, const Snapshot *snapshot, const Typed *typed) {
    return locate_now(session, &(Locator){NULL, typed->target, USE_TYPE}, snapshot, NULL);
}

static void remember(Session *session, const Locator *locator, const Node *node, const char *text) {
    GPtrArray *all = session->gate->typed;
    for (guint i = all->len; i-- > 0;)
        if (find_again(session, node->snapshot, all->pdata[i]) == node)
            g_ptr_array_remove_index(all, i);
    if (!*text || locator->target->focused || g_str_equal(text, node->value) ||
        node_has_role(node, "combobox") || strchr(text, '\n'))
        return;
    Target target = locator_refine(locator);
    Typed *typed = g_new0(Typed, 1);
    *typed = (Typed){target_copy(&target), g_strdup(text), g_strdup(node->value),
                     browser_get_log(session->browser)->pages};
    g_ptr_array_add(all, typed);
}

gboolean typing_fill(Session *session, const Locator *locator, const Node *node, GError **error) {
    const Value *value = locator->action->value;
    g_autofree char *text = value ? one_time_codes_resolve(session, value, error) : g_strdup("");
    if (!text || !gate_allows(session, node, error) ||
        !allow_line_breaks(session, node, value, text, error))
        return FALSE;
    hold_note_typing(session->gate->hold, value ? value->pattern : "", text);
    if (!fill_surely(session, node, text, error))
        return FALSE;
    if (hold_is_unsent(session->gate->hold))
        remember(session, locator, node, text);
    return TRUE;
}

static gboolean was_reset(const Node *node, const Typed *typed) {
    if (!node_has_tag(node, "input textarea") || !g_str_equal(node->value, typed->before) ||
        readback_line_agrees(typed->text, node->value))
        return FALSE;
    /* A field for tags takes its text when it loses the focus. */
    g_autofree char *folded = text_fold(typed->text);
    const Node *near = node->parent->parent ? node->parent->parent : node->parent;
    g_autofree char *around = node_text(near->parent ? near->parent : near);
    return node->box.width > 8 && !strpbrk(typed->text, ",;") && !words_contain(around, folded);
}

gboolean typing_check_kept(Session *session, const Snapshot *snapshot, GError **error) {
    const GPtrArray *all = session->gate->typed;
    for (guint i = 0; i < all->len; i++) {
        Typed *typed = all->pdata[i];
        const Node *node = typed->pages == browser_get_log(session->browser)->pages
                               ? find_again(session, snapshot, typed)
                               : NULL;
        if (!node || !node_is_visible(node) || node->flags & NODE_DISABLED ||
            !was_reset(node, typed))
            continue;
        g_autofree char *name = node_describe(snapshot, node);
        if (typed->was_retyped)
            return rb_fail(error, RB_ERROR_FAILED, "%s has lost what was typed into it, twice",
                           name);
        typed->was_retyped = TRUE;
        session_note(session, "%s had lost what was typed into it, and was filled again", name);
        return gate_allows(session, node, error) &&
               fill_surely(session, node, typed->text, error) &&
               rb_fail(error, RB_ERROR_STALE, "%s had to be filled again", name);
    }
    return TRUE;
}
