#include "runner/session/rewrite.h"

#include "lib/base/text.h"

#include <string.h>

static const char *const quotes[][2] = {{"\"", "\""}, {"“", "”"}, {"「", "」"},
                                        {"『", "』"}, {"‘", "’"}, {"'", "'"}};

static char *splice(const char *text, const char *at, gsize length, const char *new) {
    return g_strdup_printf("%.*s%s%s", (int)(at - text), text, new, at + length);
}

char *rewrite_quotation(const char *text, const Value *old, const Value *new) {
    for (guint i = 0; old && new &&i < G_N_ELEMENTS(quotes); i++) {
        g_autofree char *before = g_strconcat(quotes[i][0], old->pattern, quotes[i][1], NULL);
        g_autofree char *after = g_strconcat(quotes[i][0], new->pattern, quotes[i][1], NULL);
        const char *at = g_strrstr(text, before);
        if (at)
            return splice(text, at, strlen(before), after);
    }
    return g_strdup(text);
}

char *rewrite_action(const Action *action, const Target *target) {
    Language language = sentence_language(action->text);
    Action aimed = *action;
    aimed.target = (Target *)target;
    g_autofree char *exact = action_format(&aimed, language);
    g_autofree char *reworded = rewrite_quotation(action->text, action->target->name, target->name);
    g_autoptr(Action) reread = action_parse(reworded, NULL);
    g_autofree char *meaning = reread ? action_format(reread, language) : NULL;
    return g_strcmp0(meaning, exact) == 0 ? g_steal_pointer(&reworded) : g_steal_pointer(&exact);
}

char *rewrite_action_line(const char *line, guint index, const char *text) {
    g_auto(GStrv) parts = actions_split(line);
    const char *at = line;
    for (guint i = 0; parts[i] && (at = strstr(at, parts[i])); at += strlen(parts[i++]))
        if (i == index)
            return splice(line, at, strlen(parts[i]), text);
    g_return_val_if_fail(index < g_strv_length(parts), g_strdup(line));
    g_free(parts[index]);
    parts[index] = g_strdup(text);
    return g_strjoinv(" → ", parts);
}

static gboolean is_about(const Target *anchor, const Target *stale) {
    if (!anchor || !anchor->name || !stale->name)
        return FALSE;
    g_autofree char *one = text_fold(anchor->name->pattern);
    g_autofree char *other = text_fold(stale->name->pattern);
    return g_str_equal(one, other) && (!anchor->kind || anchor->kind == stale->kind);
}

static gboolean renew_part(const GMatchInfo *match, GString *line, gpointer targets) {
    const Target *stale = ((const Target **)targets)[0], *fresh = ((const Target **)targets)[1];
    g_autofree char *part = g_match_info_fetch(match, 0);
    g_autoptr(Target) anchor = target_parse(part, NULL);
    if (!is_about(anchor, stale)) {
        g_string_append(line, part);
        return FALSE;
    }
    gboolean same_place = !stale->region == !fresh->region && !stale->next_to == !fresh->next_to &&
                          stale->ordinal == fresh->ordinal;
    gboolean only_renamed =
        fresh->name && same_place && (!anchor->kind || anchor->kind == fresh->kind);
    g_autofree char *reworded = rewrite_quotation(part, anchor->name, fresh->name);
    g_autofree char *exact = target_format(fresh, sentence_language(part));
    g_string_append(line, only_renamed && !g_str_equal(reworded, part) ? reworded : exact);
    return FALSE;
}

char *rewrite_anchor_line(const char *line, const Target *stale, const Target *fresh) {
    /* A part runs from its first word to a separator that is outside quotes. */
    g_autoptr(GRegex) part =
        g_regex_new("(?=\\S)(?:\"(?:\\\\.|[^\"])*\"|“[^”]*”|「[^」]*」|[^,;，、；])+", 0, 0, NULL);
    const Target *targets[] = {stale, fresh};
    return g_regex_replace_eval(part, line, -1, 0, 0, renew_part, targets, NULL);
}
