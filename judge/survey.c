#include "judge/survey.h"

#include "judge/route.h"
#include "lib/base/url.h"
#include "lib/check/facts.h"
#include "lib/page/model/paging.h"
#include "lib/page/model/search.h"
#include "lib/page/query/find.h"
#include "lib/page/query/region.h"
#include "protocol/route_limits.h"

#define MOST_PAGES 20
#define MOST_SEARCHES_A_PAGE 2

typedef struct {
    Judge *judge;
    GStrv subjects, keys;
    Language language;
    GHashTable *seen; /* each `go` that was followed */
    GHashTable *urls; /* of the pages that every run can open by their address */
    guint pages;
    int distance; /* of the address that is being read */
} Survey;

/* A way to a page. */
typedef struct {
    const char *go, *address;
    guint moves;
    const char *searched_url; /* of the list that its last move searched, or NULL */
    gboolean is_crowded;
} Way;

static Snapshot *read_way(Survey *survey, const char *go) {
    if (survey->pages >= MOST_PAGES || !g_hash_table_add(survey->seen, g_strdup(go)))
        return NULL;
    survey->pages++;
    Judge *judge = survey->judge;
    job_tell(judge->job, "alive", NULL);
    g_autoptr(Route) route = route_parse(go, NULL);
    g_autofree char *restated = NULL;
    g_autoptr(GError) obstacle = NULL;
    Tab *tab = route ? route_follow(judge, route, &restated, &obstacle) : NULL;
    return tab ? judge_read(tab, deadline_in_ms(judge->timeout_ms), &obstacle) : NULL;
}

static cJSON *report(Survey *survey, const Way *way, const Snapshot *snapshot) {
    cJSON *facts = facts_list(snapshot, (const char *const *)survey->subjects,
                              survey->judge->values, survey->language);
    job_tell(survey->judge->job, "surveyed",
             json_object_new(
                 "isssibo", "distance", survey->distance, "go", way->go, "address", way->address,
                 "url", way->searched_url ? way->searched_url : snapshot->url, "moves", way->moves,
                 "crowded", way->is_crowded, "facts", cJSON_Duplicate(facts, TRUE)));
    return facts;
}

static char *add_move(const Survey *survey, const char *go, const Action *move) {
    g_autofree char *words = action_format(move, survey->language);
    return g_strconcat(go, survey->language == LANGUAGE_CHINESE ? "，然后" : ", then ", words,
                       NULL);
}

static const cJSON *find_listing(const cJSON *facts, const char *key) {
    const cJSON *fact = NULL;
    cJSON_ArrayForEach (fact, facts)
        if (json_flag(fact, "in_row") && fact_is_about(fact, key))
            return fact;
    return NULL;
}

/* The record's own page, whose address may be new in each run. */
static void follow_link(Survey *survey, const Way *way, const Snapshot *snapshot, const char *key,
                        gboolean is_crowded) {
    Target target = {KIND_LINK, &(Value){(char *)key}};
    const Node *link = target_find(snapshot, &target, USE_CLICK, survey->judge->values, NULL);
    g_autofree char *url = link && node_leads_away(link)
                               ? url_resolve(snapshot->url, node_link_address(link), NULL)
                               : NULL;
    if (!url || g_hash_table_contains(survey->urls, url))
        return;
    g_autofree char *go = add_move(survey, way->go, &(Action){ACTION_CLICK, .target = &target});
    g_autoptr(Snapshot) page = read_way(survey, go);
    if (page)
        cJSON_Delete(
            report(survey, &(Way){go, way->address, way->moves + 1, NULL, is_crowded}, page));
}

static void follow_links(Survey *survey, const Way *way, const Snapshot *snapshot,
                         const cJSON *facts) {
    for (char **key = survey->keys; *key; key++) {
        const cJSON *listing = find_listing(facts, *key);
        if (listing)
            follow_link(survey, way, snapshot, *key, json_flag(listing, "crowded"));
    }
}

static gboolean is_landmark(const Node *node) {
    return node_has_role(node, "navigation banner contentinfo complementary");
}

static gboolean is_own_search(const Node *node) {
    return node_is_search_field(node) && node_can(node, USE_TYPE) &&
           !node_closest(node, is_landmark);
}

/* A list that others fill too will one day have the row on its second page. Returns whether the
 * search found it. */
static gboolean search_for(Survey *survey, const Way *way, const Snapshot *snapshot,
                           const char *key) {
    const Node *field = node_find_below(snapshot_node(snapshot, 0), is_own_search);
    g_autoptr(Target) target = field ? target_for_node(snapshot, field, USE_TYPE) : NULL;
    if (!target)
        return FALSE;
    g_autofree char *typed = add_move(
        survey, way->go, &(Action){ACTION_TYPE, .target = target, .value = &(Value){(char *)key}});
    g_autofree char *go = add_move(survey, typed, &(Action){ACTION_PRESS, .name = "Enter"});
    g_autoptr(Snapshot) found = read_way(survey, go);
    if (!found)
        return FALSE;
    Way searched = {go, way->address, way->moves + 1, snapshot->url};
    g_autoptr(cJSON) facts = report(survey, &searched, found);
    follow_links(survey, &searched, found, facts);
    return find_listing(facts, key) != NULL;
}

static gboolean has_more_rows(const Snapshot *snapshot) {
    g_autoptr(GPtrArray) page = place_new(snapshot_node(snapshot, 0));
    g_autoptr(GPtrArray) lists = place_find_collections(page, REGION_ROW);
    for (guint i = 0; i < lists->len; i++) {
        g_autofree char *more = collection_find_more(lists->pdata[i]);
        if (more)
            return TRUE;
    }
    return FALSE;
}

/* A list at an address with one of this run's values in it starts afresh in each run. */
static void look_for_keys(Survey *survey, const Way *way, const Snapshot *snapshot,
                          const cJSON *facts) {
    gboolean has_more = has_more_rows(snapshot), is_shared = !strchr(way->address, '{');
    guint searches = 0;
    for (char **key = survey->keys; *key && searches < MOST_SEARCHES_A_PAGE; key++) {
        if (!has_more && !(is_shared && find_listing(facts, *key)))
            continue;
        searches++;
        if (search_for(survey, way, snapshot, *key))
            break;
    }
    /* After a search the judge trusts less of what a page shows, so a plain link is tried too. */
    if (!has_more)
        follow_links(survey, way, snapshot, facts);
}

/* Some apps act on a plain GET. */
static gboolean may_act(const char *address) {
    g_auto(GStrv) pieces = g_strsplit_set(address, "/?&=#", -1);
    for (char **piece = pieces; *piece; piece++)
        if (route_link_may_act(*piece, NULL))
            return TRUE;
    return FALSE;
}

static gboolean links_to(const Survey *survey, const Snapshot *snapshot, const char *address) {
    g_autofree char *path =
        value_resolve_address(&(Value){(char *)address}, survey->judge->values, NULL);
    g_autofree char *wanted = path ? url_resolve(survey->judge->base_url, path, NULL) : NULL;
    for (guint i = 0; wanted && i < snapshot->nodes->len; i++) {
        const char *href = node_link_address(snapshot_node(snapshot, i));
        g_autofree char *url = href ? url_resolve(snapshot->url, href, NULL) : NULL;
        if (g_strcmp0(url, wanted) == 0)
            return TRUE;
    }
    return FALSE;
}

/* The nearest address above this one that the page links to, as /users/7/edit does to /users. */
static char *find_parent(const Survey *survey, const Snapshot *snapshot, const char *address) {
    gsize end = strcspn(address, "?#");
    for (gsize length = end; length-- > 1;) {
        g_autofree char *parent = g_strndup(address, length);
        if ((address[length] == '/' || address[length - 1] == '/') && length > 1 &&
            !(address[length] == '/' && length + 1 == end) && links_to(survey, snapshot, parent))
            return g_steal_pointer(&parent);
    }
    return NULL;
}

static gboolean was_sent_elsewhere(const Snapshot *snapshot) {
    const char *asked = snapshot->requested_url;
    g_autofree char *path = asked ? g_strndup(asked, strcspn(asked, "?#")) : NULL;
    return path && !g_str_has_prefix(snapshot->url, path);
}

/* `opened` is the address, or the name that it was remembered by. */
static void survey_address(Survey *survey, const char *address, const char *opened,
                           gboolean is_lasting, gboolean with_parent) {
    g_autofree char *go =
        action_format(&(Action){ACTION_OPEN, .value = &(Value){(char *)opened}}, survey->language);
    g_autoptr(Snapshot) snapshot = may_act(address) ? NULL : read_way(survey, go);
    if (!snapshot || was_sent_elsewhere(snapshot))
        return;
    if (is_lasting)
        g_hash_table_add(survey->urls, g_strdup(snapshot->url));
    Way way = {go, address};
    g_autoptr(cJSON) facts = report(survey, &way, snapshot);
    look_for_keys(survey, &way, snapshot, facts);
    g_autofree char *parent = with_parent ? find_parent(survey, snapshot, address) : NULL;
    if (parent)
        survey_address(survey, parent, parent, TRUE, FALSE);
}

void survey_pages(Judge *judge, const cJSON *order) {
    g_auto(GStrv) subjects = json_to_strv(json_get(order, "subjects"));
    g_auto(GStrv) keys = json_to_strv(json_get(order, "keys"));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) urls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Survey survey = {judge, subjects, keys, (Language)json_number(order, "language"), seen, urls};
    const cJSON *page = NULL;
    cJSON_ArrayForEach (page, json_get(order, "pages")) {
        survey_address(&survey, json_text(page, "address"), json_text(page, "opened"),
                       !json_flag(page, "has_id"), json_flag(page, "with_parent"));
        survey.distance++;
    }
}
