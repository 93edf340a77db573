/* Claims about what a dropdown offers, and about a field's error. */
#include "lib/base/text.h"
#include "lib/check/verdict.h"
#include "lib/page/model/naming.h"
#include "lib/page/model/validity.h"
#include "lib/page/snapshot/hits.h"

static gboolean has_id(const Node *node, const char *id) {
    return g_strcmp0(node_attribute(node, "id"), id) == 0;
}

static const Node *find_options_holder(const Node *dropdown) {
    const char *id = node_attribute(dropdown, "aria-controls");
    id = id ? id : node_attribute(dropdown, "aria-owns");
    g_autoptr(GPtrArray) page = place_new(snapshot_node(dropdown->snapshot, 0));
    g_autoptr(GPtrArray) popups = id ? place_find_outermost(page, has_id, id) : NULL;
    return popups && popups->len == 1 ? popups->pdata[0] : dropdown;
}

static gboolean is_option(const Node *node, G_GNUC_UNUSED const char *words) {
    return node_has_tag(node, "option")
               ? node->parent->flags & NODE_RENDERED && !node_attribute(node, "hidden")
               : node_has_role(node, "option menuitemradio") && node_is_visible(node);
}

/* A widget may search, fetch or draw only some of its options. */
static gboolean shows_all(const Node *dropdown, const Node *holder, const GPtrArray *options) {
    if (node_has_tag(dropdown, "select"))
        return node_is_visible(dropdown);
    const Node *last = options->pdata[options->len - 1];
    const char *size = node_attribute(last, "aria-setsize");
    return !(dropdown->flags & NODE_EDITABLE) && !node_find_below(holder, node_is_field) &&
           (!size || g_ascii_strtoll(size, NULL, 10) == options->len) &&
           last->box.y + last->box.height <= holder->box.y + holder->box.height + 1 &&
           last->parent->box.height <= (options->len + 2) * last->box.height;
}

Verdict *decide_offer(const Question *question, const Node *dropdown) {
    const Node *holder = find_options_holder(dropdown);
    g_autoptr(GPtrArray) place = place_new(holder);
    g_autoptr(GPtrArray) options = place_find_all(place, is_option, NULL);
    g_autofree char *name = name_normalize(question->wanted);
    g_autoptr(GString) lines = g_string_new(NULL);
    char *subject = g_strdup_printf("option \"%s\"", question->wanted), *doubt = NULL;
    for (guint i = 0; i < options->len; i++) {
        const Node *option = options->pdata[i];
        g_autofree char *line = node_transcript_line(option);
        if (node_naming(option, name, name) && !(option->flags & NODE_DISABLED)) {
            g_free(doubt);
            return verdict_about_thing(TRUTH_YES, g_steal_pointer(&line), subject, g_strdup("one"));
        }
        if (!doubt && (node_naming(option, name, name) ||
                       (node_count_runs(option) > 1 && node_is_partly_named(option, name))))
            doubt = g_strdup_printf("it may be meant by the %s", line);
        g_string_append_printf(lines, "%s%s", i ? "\n" : "", line);
    }
    if (options->len == 0 && node_has_tag(dropdown, "select")) {
        g_autofree char *line = node_transcript_line(dropdown);
        g_string_append(lines, line);
    } else if (options->len == 0) {
        doubt = g_strdup("its options are not on the page; open it with `then click` in `go`");
    }
    if (!doubt && !shows_all(dropdown, holder, options))
        doubt = g_strdup("it may have more options than it shows");
    return verdict_doubt(verdict_about_thing(TRUTH_NO, g_strdup(lines->str), subject,
                                             g_strdup_printf("%u other options", options->len)),
                         doubt ? doubt : doubt_loading(question));
}

Verdict *decide_error(const Question *question, const Node *field) {
    const char *native = field_get_native_error(field);
    g_autofree char *subject = g_strdup_printf("error \"%s\"", question->wanted);
    g_autofree char *wanted = text_fold(question->wanted);
    if (native && words_contain(native, wanted))
        return verdict_about_thing(TRUTH_YES, node_transcript_line(field),
                                   g_steal_pointer(&subject), g_strdup(native));
    g_autoptr(GPtrArray) remarks = field_find_remarks(field);
    gboolean is_invalid = support_truth(field_weigh_as_invalid(field)) == TRUTH_YES;
    for (guint i = 0; i < remarks->len; i++) {
        g_autoptr(GPtrArray) remark = place_new(remarks->pdata[i]);
        g_autoptr(Verdict) verdict = decide_text_in(question, remark, question->wanted);
        if (verdict->truth == TRUTH_NO)
            continue;
        gboolean is_error =
            is_invalid && (remarks->len == 1 || remark_is_error(remark->pdata[0], field));
        return verdict_doubt(
            g_steal_pointer(&verdict),
            is_error ? NULL
                     : g_strdup_printf("\"%s\" stands with the field, but may be a hint and no "
                                       "error; say `the page shows`",
                                       question->wanted));
    }
    g_autoptr(GPtrArray) page = place_new(snapshot_node(field->snapshot, 0));
    g_autoptr(GArray) elsewhere = place_find_hits(page, question->wanted);
    g_autofree char *line = node_transcript_line(field), *others = place_lines(remarks);
    g_autofree char *shown = text_squeeze(*others ? others : native ? native : "");
    return verdict_doubt(
        verdict_about_thing(TRUTH_NO, g_strconcat(line, *others ? "\n" : "", others, NULL),
                            g_steal_pointer(&subject),
                            *shown ? g_strdup_printf("\"%s\"", shown) : g_strdup("none")),
        elsewhere->len ? g_strdup_printf("the page shows \"%s\", but nothing ties it to this field",
                                         question->wanted)
                       : doubt_loading(question));
}
