#include "judge/links.h"

#include "judge/moves.h"
#include "judge/route.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/base/url.h"
#include "lib/language/sentence.h"
#include "lib/llm/narrow.h"
#include "lib/llm/schema.h"
#include "lib/llm/wording.h"
#include "lib/page/query/find.h"
#include "lib/page/snapshot/node.h"

#define MAX_HOPS 4
#define LINKS_BYTES 1200
#define ACTS "(?<![a-z])(delete|remove|destroy|revoke|unsubscribe|cancel|approve|toggle)(?![a-z])"

extern const char prompt_link[];

typedef struct {
    const Node *node;
    char *name, *url;
} Link;

static void link_free(Link *link) {
    g_free(link->name);
    g_free(link->url);
    g_free(link);
}

static Link *link_new(const Judge *judge, const Snapshot *snapshot, const Node *node) {
    const char *href = node_link_address(node);
    if (!g_str_equal(node->tag, "a") || !(node->flags & NODE_VISIBLE) || !href ||
        node_attribute(node, "data-method") ||
        g_regex_match_simple(ACTS, href, G_REGEX_CASELESS, 0) ||
        !moves_may_click(snapshot, node, NULL))
        return NULL;
    g_autofree char *url = url_resolve(snapshot->url, href, NULL);
    g_autofree char *name = node_label(node);
    if (!url || !*name || !browser_allows(judge->browser, url))
        return NULL;
    Link *link = g_new(Link, 1);
    *link = (Link){node, secrets_mask(name), g_steal_pointer(&url)};
    return link;
}

static GPtrArray *list_links(const Judge *judge, const Snapshot *snapshot) {
    GPtrArray *links = g_ptr_array_new_with_free_func((GDestroyNotify)link_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        Link *link = link_new(judge, snapshot, snapshot->nodes->pdata[i]);
        if (link && g_hash_table_add(seen, g_strconcat(link->name, "\n", link->url, NULL)))
            g_ptr_array_add(links, link);
        else if (link)
            link_free(link);
    }
    return links;
}

/* The one link whose whole name is the description's: "Settings" for "the settings page". */
static const Link *find_namesake(const GPtrArray *links, const char *description) {
    g_autofree char *folded = text_fold(description);
    g_autoptr(GRegex) padding = g_regex_new("^the |[\"「」]| (page|screen)$|页面?$", 0, 0, NULL);
    g_autofree char *name = g_regex_replace_literal(padding, folded, -1, 0, "", 0, NULL);
    const Link *found = NULL;
    for (guint i = 0; i < links->len; i++) {
        const Link *link = links->pdata[i];
        if (!phrase_is_in(link->name, name) || !phrase_is_in(name, link->name))
            continue;
        if (found && !g_str_equal(found->url, link->url))
            return NULL;
        found = link;
    }
    return found;
}

static char *describe_page(const Snapshot *snapshot) {
    g_autofree char *heading = NULL;
    for (guint i = 0; i < snapshot->nodes->len && !heading; i++) {
        const Node *node = snapshot->nodes->pdata[i];
        if (g_str_equal(node->tag, "h1") && (node->flags & NODE_VISIBLE))
            heading = node_text(node);
    }
    return g_strdup_printf("address %s, title \"%s\", heading \"%s\"",
                           url_after_origin(snapshot->url), snapshot->title,
                           heading ? heading : "");
}

/* Leaves `chosen` NULL if the model says that this is the page. */
static gboolean ask_the_way(Model *model, const char *here, const GPtrArray *links,
                            const char *description, const Link **chosen, GError **error) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < links->len; i++)
        g_string_append_printf(all, "%u %s\n", i + 1, ((const Link *)links->pdata[i])->name);
    gboolean narrowed = FALSE;
    g_autofree char *shown = text_narrow(all->str, description, LINKS_BYTES, &narrowed);
    g_autoptr(cJSON) schema = schema_object("link", schema_text(), NULL);
    g_autoptr(cJSON) slots =
        json_object_new("sss", "here", here, "links", shown, "wanted", description);
    g_autoptr(cJSON) answer = model_ask(model, &(Question){prompt_link, slots, schema}, error);
    if (!answer)
        return FALSE;
    guint64 number = g_ascii_strtoull(json_text(answer, "link"), NULL, 10);
    *chosen = number >= 1 && number <= links->len ? links->pdata[number - 1] : NULL;
    return *chosen || g_str_equal(json_text(answer, "link"), "here") ||
           rb_fail(error, RB_ERROR_MISSING, "the model saw no link that leads there");
}

static gboolean confirm_arrival(const Judge *judge, const char *here, const char *description,
                                GError **error) {
    g_autofree char *claim = g_strconcat("this is ", description, NULL);
    for (guint i = 0; i < judge->witnesses->len; i++)
        if (!witness_confirm(judge->witnesses->pdata[i], here, claim, TRUE, error))
            return FALSE;
    return TRUE;
}

static char *format_click(const Snapshot *snapshot, const Link *link) {
    g_autoptr(Target) target = target_for_node(snapshot, link->node, USE_CLICK);
    return target ? target_format(target, LANGUAGE_ENGLISH) : NULL;
}

static gboolean walk(Judge *judge, Tab *tab, const char *description, GPtrArray *clicks,
                     GError **error) {
    const Witness *guide = judge->witnesses->pdata[0];
    g_autofree char *wanted = sentence_fill(description, judge->values, error);
    if (!wanted)
        return FALSE;
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint hop = 0; hop <= MAX_HOPS; hop++) {
        g_autoptr(Snapshot) snapshot = judge_read(tab, deadline_in_ms(judge->timeout_ms), error);
        if (!snapshot)
            return FALSE;
        if (!g_hash_table_add(visited, g_strdup(snapshot->url)))
            break;
        g_autoptr(GPtrArray) links = list_links(judge, snapshot);
        g_autofree char *here = describe_page(snapshot);
        const Link *namesake = find_namesake(links, wanted), *link = namesake;
        if (!link && !ask_the_way(guide->model, here, links, wanted, &link, error))
            return FALSE;
        if (!link)
            return confirm_arrival(judge, here, wanted, error);
        g_ptr_array_add(clicks, format_click(snapshot, link));
        if (!route_load(judge, tab, link->url, error))
            return FALSE;
        if (namesake)
            return TRUE;
    }
    return rb_fail(error, RB_ERROR_MISSING, "the links that the model chose did not lead there");
}

gboolean links_follow(Judge *judge, Tab *tab, const Route *route, char **restated, GError **error) {
    g_autoptr(GPtrArray) clicks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) failure = NULL;
    if (!walk(judge, tab, route->description, clicks, &failure)) {
        if (failure->code == RB_ERROR_UNAVAILABLE)
            judge_report_outage(judge, failure->message);
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    if (route->moves->len > 0 || g_ptr_array_find(clicks, NULL, NULL))
        return TRUE;
    const char *start = url_after_origin(judge->base_url);
    GString *go = g_string_new(NULL);
    g_string_printf(go, "open %s", *start ? start : "/");
    if (route->persona || route->as_visitor)
        g_string_append_printf(go, " as %s", route->persona ? route->persona : "a visitor");
    for (guint i = 0; i < clicks->len; i++)
        g_string_append_printf(go, ", then click %s", (const char *)clicks->pdata[i]);
    *restated = g_string_free(go, FALSE);
    return TRUE;
}
