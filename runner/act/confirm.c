#include "runner/act/confirm.h"

#include "lib/base/text.h"
#include "lib/page/snapshot/node.h"
#include "lib/page/snapshot/words.h"
#include "runner/memory/survey.h"

/* words_new reads no further than about this, and a longer text says more than the action did. */
#define LONGEST_TEXT_CHARACTERS 200
/* Not the 30 of "kept for 30 days". */
#define COUNT_OR_CODE                                                                              \
    "\\d++(?:[.,]\\d+)*+(?![\\s-]*((business |working "                                            \
    ")?days?|hours?|minutes?|weeks?|months?|天|日|小时|分钟))"

static gboolean mentions(const Words *words, const char *any) {
    g_autoptr(Words) wanted = words_new(any);
    return words_coverage(wanted, words) > 0;
}

static gboolean is_in_control(const Node *node, const Node *dialog) {
    for (; node != dialog; node = node->parent)
        if (node->flags & NODE_CLICKABLE)
            return TRUE;
    return FALSE;
}

/* The dialog's text without its buttons; NULL if it also asks for input. */
static char *read_message(const Node *dialog) {
    const Snapshot *snapshot = dialog->snapshot;
    g_autoptr(GString) message = g_string_new(NULL);
    for (guint i = dialog->index + 1; i < dialog->end; i++) {
        const Node *node = snapshot->nodes->pdata[i];
        if (!(node->flags & NODE_VISIBLE))
            continue;
        if (node->flags & NODE_EDITABLE || g_str_equal(node->tag, "select") ||
            g_str_equal(node->role, "checkbox") || g_str_equal(node->role, "radio"))
            return NULL;
        if (*node->text && !is_in_control(node, dialog))
            g_string_append_printf(message, "%s ", node->text);
    }
    return text_squeeze(message->str);
}

static gboolean only_restates(const char *text, const Words *pressed, const Words *asked) {
    if (g_utf8_strlen(text, -1) > LONGEST_TEXT_CHARACTERS)
        return FALSE;
    g_autoptr(Words) message = words_new(text);
    gboolean widens = FALSE;
    static const char *const wider[] = {"all", "also", "error", "failed", "already", "anyway"};
    for (guint i = 0; i < G_N_ELEMENTS(wider); i++)
        widens |= mentions(message, wider[i]) && !mentions(asked, wider[i]);
    /* "This cannot be undone" and "cannot be restored" are part of asking. */
    gboolean does_more = words_traits_beyond(message, asked) & TRAIT_HARMS ||
                         (words_add_verb(message, asked, TRAIT_AFFIRMS | TRAIT_CANCELS) &&
                          !(message->traits & TRAIT_NEGATES && mentions(message, "restore")));
    gboolean about_it = !words_add_verb(pressed, message, 0) || mentions(message, "confirm");
    return about_it && !widens && !does_more;
}

static gboolean asks(const char *text) {
    g_autoptr(Words) message = words_new(text);
    return strchr(text, '?') || strstr(text, "？") || mentions(message, "confirm");
}

static gboolean affirms(const Words *label, const Words *pressed, const Words *asked) {
    Traits gained = words_traits_beyond(label, asked);
    if (gained & (TRAIT_HARMS | TRAIT_CANCELS | TRAIT_NEGATES | TRAIT_NARROWS) ||
        words_add_verb(label, asked, TRAIT_AFFIRMS))
        return FALSE;
    g_autoptr(Words) assent = words_new("yes continue");
    gboolean repeats = label->traits & TRAIT_VERB && !words_add_verb(label, pressed, 0);
    /* "Save" is of the family of "Yes", and no answer to "Delete?". */
    gboolean assents =
        label->traits & TRAIT_AFFIRMS && !(words_traits_beyond(label, assent) & TRAIT_AFFIRMS);
    return repeats || assents;
}

static gboolean is_header_cell(const Node *node) {
    return node_has_role(node, "columnheader");
}

static gboolean has_strange_number(const char *message, const char *row) {
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(words_get_regex(COUNT_OR_CODE), message, 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *number = g_match_info_fetch(match, 0);
        if (!g_str_equal(number, "1") && !words_contain(row, number))
            return TRUE;
    }
    return FALSE;
}

static gboolean names_other_row(const Snapshot *snapshot, const char *message, const char *row) {
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(snapshot, i);
        g_autofree char *text =
            node_is_text(node) && node_is_visible(node) ? text_fold(node->text) : NULL;
        if (text_is_empty(text) || !words_contain(message, text) || words_contain(row, text))
            continue;
        g_autofree char *key = node_row_key(snapshot, node);
        g_autofree char *folded = key ? text_fold(key) : NULL;
        if (!g_strcmp0(folded, text) && !node_closest(node, is_header_cell))
            return TRUE;
    }
    return FALSE;
}

/* It leaves out the row's key, and has another row's or a number that the row lacks. */
static gboolean is_about_another(const char *message, const Node *pressed, const char *key) {
    g_autofree char *folded = text_fold(key);
    g_autofree char *row = node_lines(node_find_row(pressed));
    return !words_contain(message, folded) &&
           (has_strange_number(message, row) || names_other_row(pressed->snapshot, message, row));
}

static Words *read_asked(const Node *pressed, const char *goal) {
    g_autofree char *label = pressed ? node_label(pressed) : g_strdup("");
    g_autofree char *key = pressed ? node_row_key(pressed->snapshot, pressed) : NULL;
    g_autofree char *whole = g_strjoin(" ", label, key ? key : "", goal, NULL);
    return words_new(whole);
}

static Words *read_name(const Node *node) {
    g_autofree char *label = node ? node_label(node) : NULL;
    return words_new(label);
}

gboolean confirm_only_restates(const char *message, const Node *pressed, const char *goal) {
    g_autoptr(Words) deed = read_name(pressed);
    g_autoptr(Words) asked = read_asked(pressed, goal);
    g_autofree char *key = pressed ? node_row_key(pressed->snapshot, pressed) : NULL;
    return only_restates(message, deed, asked) && !(key && is_about_another(message, pressed, key));
}

gboolean confirm_allows_answer(const Node *dialog, const Node *button, const Node *pressed,
                               const char *goal) {
    g_autofree char *message = read_message(dialog);
    g_autoptr(Words) name = read_name(button);
    gboolean declines = name->traits & (TRAIT_CANCELS | TRAIT_NEGATES) &&
                        !(name->traits & (TRAIT_HARMS | TRAIT_AFFIRMS));
    if (!message || declines || !(asks(message) || name->traits & TRAIT_HARMS))
        return TRUE;
    /* Under "This cannot be undone", it is the button that says what is agreed to. */
    g_autofree char *label = node_label(button);
    g_autofree char *whole =
        g_strjoin(" ", message, name->traits & TRAIT_HARMS ? label : NULL, NULL);
    return confirm_only_restates(whole, pressed, goal);
}

const Node *confirm_find_button(const Node *dialog, const Node *pressed) {
    const Snapshot *snapshot = dialog->snapshot;
    g_autofree char *message = read_message(dialog);
    if (!message || !asks(message) || !confirm_only_restates(message, pressed, NULL))
        return NULL;
    g_autoptr(Words) deed = read_name(pressed);
    g_autoptr(Words) asked = read_asked(pressed, NULL);
    const Node *found = NULL;
    for (guint i = dialog->index + 1; i < dialog->end; i++) {
        const Node *node = snapshot->nodes->pdata[i];
        if (!(node->flags & NODE_VISIBLE) || !(node->flags & NODE_CLICKABLE) ||
            (found && node_contains(found, node)))
            continue;
        g_autoptr(Words) label = read_name(node);
        if (!affirms(label, deed, asked))
            continue;
        if (found)
            return NULL;
        found = node;
    }
    return found;
}
