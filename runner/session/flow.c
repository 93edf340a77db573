#include "runner/session/flow.h"

static void guarded_line_free(GuardedLine *line) {
    red_line_free(line->rule);
    g_free(line);
}

static void parse_red_lines(Flow *flow) {
    for (guint i = 0; i < flow->intent->red_lines->len; i++) {
        const IntentItem *item = flow->intent->red_lines->pdata[i];
        GuardedLine line = {item->text, red_line_parse(item->text, NULL)};
        if (line.rule)
            g_ptr_array_add(flow->red_lines, g_memdup2(&line, sizeof line));
        else
            g_ptr_array_add(flow->not_enforced, item->text);
    }
}

Flow *flow_load(const cJSON *entry, GError **error) {
    g_autoptr(Flow) flow = g_new0(Flow, 1);
    flow->name = g_strdup(json_text(entry, "name"));
    flow->folder = g_strdup(json_text(entry, "folder"));
    flow->parameters = json_to_table(json_get(entry, "parameters"));
    flow->red_lines = g_ptr_array_new_with_free_func((GDestroyNotify)guarded_line_free);
    flow->not_enforced = g_ptr_array_new();

    g_autofree char *intent = g_build_filename(json_text(entry, "folder"), "intent.md", NULL);
    g_autofree char *playbook = g_build_filename(json_text(entry, "folder"), "playbook.md", NULL);
    flow->intent = intent_load(intent, error);
    if (!flow->intent)
        return NULL;
    parse_red_lines(flow);
    if (g_file_test(playbook, G_FILE_TEST_EXISTS)) {
        flow->playbook = playbook_load(playbook, error);
        if (!flow->playbook)
            return NULL;
    }
    return g_steal_pointer(&flow);
}

void flow_free(Flow *flow) {
    g_free(flow->name);
    g_free(flow->folder);
    g_clear_pointer(&flow->intent, intent_free);
    g_clear_pointer(&flow->playbook, playbook_free);
    g_hash_table_unref(flow->parameters);
    g_ptr_array_unref(flow->red_lines);
    g_ptr_array_unref(flow->not_enforced);
    g_free(flow);
}
