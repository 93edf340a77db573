/* Takes the browser's options as JSON, and addresses on standard input. Prints each page's snapshot
 * as a line of JSON that snapshot_new reads, with its frames in place. */
#include "lib/browser/cdp.h"
#include "lib/browser/tab.h"
#include "lib/page/snapshot/node.h"

#include <math.h>
#include <stdio.h>

#define PAGE_MS 30000

static void add_numbers(cJSON *row, const double *numbers, gsize count) {
    for (gsize i = 0; i < count; i++)
        cJSON_AddItemToArray(row, cJSON_CreateNumber(round(numbers[i] * 10) / 10));
}

static cJSON *describe_node(const Node *node) {
    cJSON *row = cJSON_CreateArray();
    add_numbers(row, (double[]){node->parent ? (double)node->parent->index : -1, node->ref}, 2);
    cJSON_AddItemToArray(row, cJSON_CreateString(node->tag));
    Box box = node->box;
    add_numbers(row, (double[]){node->flags, box.x, box.y, box.width, box.height}, 5);
    cJSON_AddItemToArray(row, cJSON_CreateString(node_is_text(node) ? node->text : node->value));
    if (node_is_text(node)) {
        add_numbers(row, (double[]){node->type.size, node->type.weight, node->type.contrast}, 3);
        return row;
    }
    cJSON_AddItemToArray(row, cJSON_CreateString(node->role));
    cJSON_AddItemToArray(row, cJSON_CreateString(node->name));
    cJSON_AddItemToArray(row, json_from_strv(node->attributes));
    return row;
}

static char *describe_page(const Snapshot *snapshot) {
    g_autoptr(cJSON) facts = json_object_new("sss", "url", snapshot->url, "title", snapshot->title,
                                             "language", snapshot->language);
    Box view = snapshot->viewport;
    add_numbers(cJSON_AddArrayToObject(facts, "viewport"),
                (double[]){view.x, view.y, view.width, view.height}, 4);
    cJSON *nodes = cJSON_AddArrayToObject(facts, "nodes");
    for (guint i = 0; i < snapshot->nodes->len; i++)
        cJSON_AddItemToArray(nodes, describe_node(snapshot_node(snapshot, i)));
    return json_print(facts);
}

int main(G_GNUC_UNUSED int count, char **arguments) {
    g_autoptr(GError) error = NULL;
    g_autoptr(cJSON) options = json_parse(arguments[1], strlen(arguments[1]), NULL);
    g_autoptr(Cdp) cdp = cdp_connect(json_text(options, "url"), deadline_in_ms(PAGE_MS), &error);
    g_autoptr(cJSON) context = cdp ? cdp_call(cdp, NULL, "Target.createBrowserContext", NULL,
                                              deadline_in_ms(PAGE_MS), &error)
                                   : NULL;
    g_autoptr(Browser) browser = context ? browser_connect(options, BROWSER_LOOKS, &error) : NULL;
    Tab *tab =
        browser ? browser_open_tab(browser, json_text(context, "browserContextId"), &error) : NULL;
    for (char url[4096]; tab && !error && fgets(url, sizeof url, stdin);) {
        Deadline deadline = deadline_in_ms(PAGE_MS);
        g_autoptr(Snapshot) snapshot =
            tab_open(tab, g_strstrip(url), deadline, &error) && tab_settle(tab, deadline, &error)
                ? tab_snapshot(tab, deadline, &error)
                : NULL;
        g_autofree char *line = snapshot ? describe_page(snapshot) : NULL;
        if (line)
            puts(line);
    }
    if (error)
        g_printerr("%s\n", error->message);
    return error != NULL;
}
