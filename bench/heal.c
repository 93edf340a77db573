/* The CPU time of one heal on a page of 5,000 elements: the failed search, the choice among the
 * candidates, the new name, and the variant that is remembered. The browser's time is left out. */
#include "runner/heal/repair.h"
#include "runner/memory/variant.h"

#include <stdio.h>
#include <time.h>

#define ELEMENTS 5000
#define ROUNDS 9

typedef struct {
    GString *rows;
    int count, elements;
} Page;

/* Returns the node's index. The rows are those that the page script sends. */
static int add(Page *page, int parent, const char *tag, const char *role, const char *name,
               gboolean is_control) {
    gboolean is_text = *tag == '#';
    int flags = NODE_VISIBLE | NODE_RENDERED | (is_text ? 0 : NODE_BLOCK) |
                (is_control ? NODE_CLICKABLE : 0);
    g_string_append_printf(
        page->rows, "%s[%d,%d,\"%s\",%d,%d,%d,90,20,\"%s\",\"%s\",\"%s\",[\"class\",\"cell %s\"]]",
        page->count ? "," : "", parent, page->count + 1, tag, flags, page->count % 12 * 100,
        page->count / 12 * 24, is_text ? name : "", role, is_text ? "" : name, tag);
    page->elements += !is_text;
    return page->count++;
}

static void add_control(Page *page, int parent, const char *tag, const char *role,
                        const char *name) {
    add(page, add(page, parent, tag, role, name, TRUE), "#text", "", name, FALSE);
}

/* A table in which three of every seven elements are controls, under one button. */
static Snapshot *make_page(const char *button) {
    g_autoptr(GString) rows = g_string_new(NULL);
    Page page = {rows};
    int body = add(&page, add(&page, -1, "html", "", "", FALSE), "body", "", "", FALSE);
    add_control(&page, body, "button", "button", button);
    int table = add(&page, body, "table", "table", "", FALSE);
    for (int number = 1; page.elements < ELEMENTS; number++) {
        g_autofree char *title = g_strdup_printf("Call customer %d about the order", number);
        int row = add(&page, table, "tr", "row", "", FALSE);
        add_control(&page, add(&page, row, "td", "cell", "", FALSE), "a", "link", title);
        add_control(&page, add(&page, row, "td", "cell", "", FALSE), "button", "button", "Edit");
        add_control(&page, add(&page, row, "td", "cell", "", FALSE), "button", "button", "Delete");
    }
    g_autofree char *text = g_strdup_printf(
        "{\"url\":\"http://localhost/\",\"viewport\":[0,0,1280,720],\"nodes\":[%s]}", rows->str);
    g_autoptr(cJSON) facts = json_parse(text, strlen(text), NULL);
    return snapshot_new(&(FrameFacts){"main", .facts = facts}, 1, NULL);
}

/* In milliseconds; negative if the heal went wrong. */
static double time_heal(const Loss *loss) {
    clock_t start = clock();
    g_autoptr(GError) missing = NULL;
    target_find(loss->snapshot, loss->target, USE_CLICK, loss->values, &missing);
    const Node *node = repair_find(loss, NULL);
    if (!missing || !node || !g_str_equal(node->name, "Create"))
        return -1;
    g_autoptr(Target) fresh = repair_name(loss, node);
    variant_free(variant_record(loss->snapshot, node, USE_CLICK, loss->values));
    return fresh ? 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC : -1;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(void) {
    g_autoptr(GHashTable) values = string_table_new();
    g_autoptr(Snapshot) before = make_page("Add task");
    g_autoptr(Snapshot) after = make_page("Create");
    Target target = {.name = &(Value){(char *)"Add task"}};
    const Node *node = target_find(before, &target, USE_CLICK, values, NULL);
    g_autoptr(Atoms) atoms = atoms_load("");
    const Entry *entry = atom_add_entry(atoms_get(atoms, "tasks"), "click", "",
                                        variant_record(before, node, USE_CLICK, values));
    double times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        times[round] = time_heal(&(Loss){after, &target, USE_CLICK, values, entry});
    qsort(times, ROUNDS, sizeof *times, ascending);
    if (times[0] < 0) {
        fputs("the button was not healed\n", stderr);
        return 1;
    }
    printf("{\"elements\": %d, \"median_cpu_ms\": %.1f, \"slowest_cpu_ms\": %.1f}\n", ELEMENTS,
           times[ROUNDS / 2], times[ROUNDS - 1]);
    return 0;
}
