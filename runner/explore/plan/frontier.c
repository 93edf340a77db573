#include "runner/explore/plan/frontier.h"

#include "lib/base/url.h"
#include "lib/check/evaluate.h"
#include "lib/page/model/area.h"
#include "lib/page/model/hints.h"
#include "runner/act/controls.h"
#include "runner/explore/plan/plan.h"

#include <string.h>

#define MOST_FOLLOWED 24
#define MOST_BLIND 10 /* of those, leads that share no word with the subgoal */
#define MOST_LEADS_A_PAGE 20
#define MOST_DESCRIBED 8
#define PROMISING 1.0
#define ARRIVES 100.0
/* Some apps act on a plain GET, so links with such names are never followed just to look. */
#define ACTS                                                                                       \
    "delete clear signout not cancel close reopen archive approve reject star pay checkout "       \
    "subscribe "                                                                                   \
    "unsubscribe save yes mark tick untick follow unfollow watch unwatch vote like download "      \
    "export accept block ban revoke restore run restart verify buy logout"

typedef struct {
    char *label;
    char *page;
    GPtrArray *before;  /* Action: what opened the menu or tab that it is in */
    GPtrArray *actions; /* Action */
    double score;
    guint depth;
} Lead;

struct Frontier {
    const Subgoal *subgoal;
    const char *base_url, *left;
    GPtrArray *leads;
    GHashTable *seen;    /* addresses, and "address label" of the other controls */
    GPtrArray *followed; /* Lead */
    guint blind;
};

static void lead_free(Lead *lead) {
    g_free(lead->label);
    g_free(lead->page);
    g_ptr_array_unref(lead->before);
    g_ptr_array_unref(lead->actions);
    g_free(lead);
}

Frontier *frontier_new(const Subgoal *subgoal, const char *base_url, const char *left) {
    Frontier *frontier = g_new0(Frontier, 1);
    *frontier = (Frontier){subgoal,
                           base_url,
                           left,
                           g_ptr_array_new_with_free_func((GDestroyNotify)lead_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           g_ptr_array_new_with_free_func((GDestroyNotify)lead_free)};
    return frontier;
}

void frontier_free(Frontier *frontier) {
    g_ptr_array_unref(frontier->leads);
    g_hash_table_unref(frontier->seen);
    g_ptr_array_unref(frontier->followed);
    g_free(frontier);
}

static GPtrArray *actions_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)action_free);
}

static void add_copies(GPtrArray *to, const GPtrArray *from) {
    for (guint i = 0; i < from->len; i++) {
        const Action *action = from->pdata[i];
        Action *copy = plain_action(action->kind, action->value, action->name);
        copy->target = action->target ? target_copy(action->target) : NULL;
        g_ptr_array_add(to, copy);
    }
}

static Action *open_action(const char *url) {
    const char *rest = *url == '/' ? url : url_after_origin(url);
    g_autoptr(Value) path = value_new_literal(*rest ? rest : "/");
    return plain_action(ACTION_OPEN, path, NULL);
}

static const Lead *last_followed(const Frontier *frontier) {
    return frontier->followed->len ? frontier->followed->pdata[frontier->followed->len - 1] : NULL;
}

static Lead *add_lead(Frontier *frontier, const Scene *scene, const char *label, double score) {
    const Lead *last = last_followed(frontier);
    Lead *lead = g_new0(Lead, 1);
    *lead = (Lead){g_strdup(label), g_strdup(scene->snapshot->url), actions_new(), actions_new(),
                   score,           last ? last->depth + 1 : 0};
    if (last && g_str_equal(last->page, lead->page)) {
        add_copies(lead->before, last->before);
        add_copies(lead->before, last->actions);
    }
    g_ptr_array_add(frontier->leads, lead);
    return lead;
}

static gboolean first_sight(Frontier *frontier, const char *page, const char *name) {
    return g_hash_table_add(frontier->seen, g_strjoin(" ", page, name, NULL));
}

static gboolean is_tab_bar(const Node *node) {
    return node_has_role(node, "navigation tablist") ||
           node_is_styled_as(node, "menu tabs nav items");
}

static gboolean sends_form(const Node *node) {
    return control_submits(node) || term_is(node_attribute(node, "type"), "reset");
}

/* A button is pressed to look only if its name says that it opens something. */
static gboolean only_navigates(const Frontier *frontier, const Control *control) {
    const Subgoal *subgoal = frontier->subgoal;
    gboolean is_subject = subgoal->subject && datum_is_in(subgoal->subject, control->label, TRUE);
    if ((terms_have(control->name, ACTS) && !is_subject) || node_is_tickable(control->node) ||
        (control->node->flags & NODE_DISABLED) || node_attribute(control->node, "download") ||
        node_attribute(control->node, "data-method"))
        return FALSE;
    if (control->url) {
        g_autoptr(Terms) path = terms_new(url_after_origin(control->url));
        return url_is_on(control->url, (const char *[]){frontier->base_url, NULL}) &&
               !terms_have(path, "signout delete download export") &&
               !g_regex_match_simple("\\.(zip|gz|pdf|csv|rss|atom|txt|json|xml)$", control->url, 0,
                                     0);
    }
    if (control_discloses(control))
        return !(control->node->flags & (NODE_EXPANDED | NODE_SELECTED)) &&
               !node_has_role(control->node, "combobox");
    if (sends_form(control->node) || control->name->len == 0)
        return FALSE;
    if (is_subject || (subgoal->kind == SUBGOAL_VISIT &&
                       terms_count_foreign(control->name, subgoal->words, "visit open") == 0))
        return TRUE;
    const char *opens = subgoal->kind == SUBGOAL_CREATE ? "create issueforth comment setting"
                        : subgoal->kind == SUBGOAL_EDIT ? "edit rename setting profile"
                                                        : "signin signup setting";
    return terms_count_foreign(control->name, subgoal->nouns, opens) == 0 ||
           (terms_have(control->name, opens) &&
            terms_count_foreign(control->name, subgoal->words, opens) == 0);
}

static const char *verbs_that_lead(const Subgoal *subgoal) {
    switch (subgoal->kind) {
    case SUBGOAL_CREATE:
        return "create issueforth";
    case SUBGOAL_EDIT:
        return "edit rename";
    case SUBGOAL_SIGN_IN:
        return "signin";
    case SUBGOAL_SIGN_UP:
        return "signup";
    case SUBGOAL_SEARCH:
        return "search";
    default:
        return "";
    }
}

/* Where the subject has addresses of its own, the way goes on among them. */
static double nearness(const Datum *datum, const Scene *scene, const Control *link) {
    if (!datum_is_in(datum, scene->snapshot->url, FALSE))
        return 0;
    return datum_is_in(datum, link->url, FALSE) ? 1.5 : -4;
}

/* A sorting, a filter or a page of the same list. */
static gboolean only_changes_query(const Scene *scene, const Control *link) {
    const char *here = scene->snapshot->url;
    gsize length = strcspn(here, "?");
    return link->url && strcspn(link->url, "?") == length && strncmp(here, link->url, length) == 0;
}

static double score_for_subject(const Subgoal *subgoal, const Scene *scene, const Control *control,
                                gboolean about) {
    gboolean leads = terms_have(control->name, verbs_that_lead(subgoal));
    gboolean in_row = (leads || control_discloses(control)) &&
                      scene_find_row(scene, control->node, subgoal->subject);
    if (in_row)
        return leads ? 12 : 5;
    if (about) {
        gboolean configures = subgoal->kind == SUBGOAL_EDIT || subgoal->kind == SUBGOAL_USE;
        return (leads && subgoal->kind == SUBGOAL_EDIT ? 4 : 0) +
               (configures && terms_have(control->name, "setting") ? 2 : 0) +
               (control->url ? nearness(subgoal->subject, scene, control) : 0);
    }
    if (datum_is_in(subgoal->subject, control->label, FALSE) &&
        (control->url || subgoal->kind == SUBGOAL_VISIT))
        return (subgoal->kind == SUBGOAL_VISIT ? ARRIVES : 8) +
               (datum_is_in(subgoal->subject, control->label, TRUE) ? 2 : 0) -
               (node_closest(control->node, node_is_chrome) ? 1 : 0);
    /* "order-17" is likely to be among the orders. */
    const char *code = subgoal->subject->text;
    gsize letters = strcspn(code, "-_0123456789");
    g_autofree char *prefix = g_strndup(code, code[letters] ? letters : 0);
    g_autoptr(Terms) kind = terms_new(prefix);
    return leads ? -3 : 2.0 * (kind->len == 1 && terms_count_shared(kind, control->name));
}

/* What a closed menu holds makes its button worth pressing. */
static double score_for_content(const Subgoal *subgoal, const Scene *scene, const Control *menu) {
    const Node *holder = menu->node->parent && menu->node->end - menu->node->index < 12
                             ? menu->node->parent
                             : menu->node;
    double best = 0;
    for (guint i = 0; i < scene->controls->len; i++) {
        const Control *inside = scene->controls->pdata[i];
        if (!inside->hidden || !node_contains(holder, inside->node))
            continue;
        gboolean does = subgoal->kind == SUBGOAL_USE && terms_have(inside->name, subgoal->verb);
        if (does || !inside->url)
            best = MAX(best, 3.0 * does + terms_count_shared(inside->name, subgoal->nouns));
    }
    return node_contains(menu->node, holder) ? best + 0.1 * (best > 0) : best;
}

static double score(const Subgoal *subgoal, const Scene *scene, const Control *control,
                    gboolean about) {
    g_autoptr(Terms) path = terms_new(control->url ? url_after_origin(control->url) : NULL);
    const char *verbs = verbs_that_lead(subgoal);
    guint in_name = terms_count_shared(subgoal->nouns, control->name);
    guint in_path = terms_count_shared(subgoal->nouns, path);
    guint foreign = terms_count_foreign(control->name, subgoal->words, verbs);
    double total = 2.0 * in_name + in_path + terms_count_shared(subgoal->words, control->name) +
                   0.3 * terms_count_shared(subgoal->words, path) - 0.3 * MIN(foreign, 3) -
                   0.02 * path->len - (control->hidden ? 0.4 : 0);
    gboolean leads = terms_have(control->name, verbs);
    gboolean signs = subgoal->kind == SUBGOAL_SIGN_IN || subgoal->kind == SUBGOAL_SIGN_UP;
    if (signs)
        total += leads ? 8 : terms_have(path, verbs) ? 5 : 0;
    else if (leads &&
             (in_name || in_path || (!control->url && !foreign && !control_discloses(control))))
        total += subgoal->kind == SUBGOAL_EDIT && control->url && !about ? 0 : 4;
    else if (subgoal->kind != SUBGOAL_CREATE && terms_have(control->name, "create") &&
             !terms_have(subgoal->words, "create"))
        total -= 4;
    if (subgoal->subject)
        total += score_for_subject(subgoal, scene, control, about);
    else if (subgoal->kind == SUBGOAL_EDIT && terms_have(control->name, "setting profile"))
        total += 2;
    else if (subgoal->kind == SUBGOAL_VISIT && in_name &&
             terms_count_foreign(subgoal->nouns, control->name, "list") == 0 &&
             terms_count_foreign(control->name, subgoal->words, "visit open list all") <=
                 (control->url && in_path ? 1 : 0))
        total += ARRIVES;
    if (subgoal->subject && about && terms_have(control->name, verbs) && !control->url &&
        node_find_row(scene->snapshot, control->node))
        total -= 2;
    if (!control->url && control_discloses(control))
        total += score_for_content(subgoal, scene, control);
    if (!subgoal->subject && subgoal->last_made && control->url && in_name)
        total += nearness(subgoal->last_made, scene, control) / 4;
    if (only_changes_query(scene, control) && subgoal->kind != SUBGOAL_VISIT && !leads)
        total -= 2;
    if (control->name->len == 0 || g_ascii_isdigit(*(const char *)control->name->pdata[0]))
        total -= 1;
    /* Tabs and menus divide an app up, so they lead further than the links of its content. */
    if (control->url && !control->hidden && node_closest(control->node, is_tab_bar))
        total += 0.5;
    return total + (node_closest(control->node, node_is_chrome) ? 0.05 : 0);
}

typedef struct {
    const Control *control;
    double score;
} Rated;

static int best_first(gconstpointer a, gconstpointer b) {
    double difference = ((const Rated *)b)->score - ((const Rated *)a)->score;
    return (difference > 0) - (difference < 0);
}

static gboolean add_control(Frontier *frontier, const Scene *scene, Rated rated) {
    const Control *control = rated.control;
    g_autofree char *key =
        control->url
            ? g_strdup(control->url)
            : g_strjoin(" ",
                        node_closest(control->node, node_is_chrome) ? "" : scene->snapshot->url,
                        control->label, control->node->tag, NULL);
    if (g_hash_table_contains(frontier->seen, key))
        return FALSE;
    Action *action = control->hidden && control->url ? open_action(control->url)
                                                     : scene_aim(scene, ACTION_CLICK, control->node,
                                                                 frontier->subgoal->subject, NULL);
    /* A place among look-alikes changes with the data; a link's address does not. */
    if (control->url &&
        (!action || (action->target && (action->target->ordinal || action->target->css)))) {
        g_clear_pointer(&action, action_free);
        action = open_action(control->url);
    }
    if (!action)
        return FALSE;
    g_hash_table_add(frontier->seen, g_steal_pointer(&key));
    g_ptr_array_add(add_lead(frontier, scene, control->label, rated.score)->actions, action);
    return TRUE;
}

static void add_subject_leads(Frontier *frontier, const Scene *scene) {
    const Subgoal *subgoal = frontier->subgoal;
    g_autoptr(GPtrArray) texts = scene_find_text(scene, subgoal->subject);
    const char *page = scene->snapshot->url;
    if (texts->len == 1 && subgoal->kind == SUBGOAL_EDIT &&
        first_sight(frontier, page, "a double click")) {
        Action *action = scene_aim(scene, ACTION_DOUBLE_CLICK, texts->pdata[0], NULL, NULL);
        if (action && !node_closest(texts->pdata[0], node_is_control))
            g_ptr_array_add(add_lead(frontier, scene, "a double click", 6)->actions, action);
        else
            g_clear_pointer(&action, action_free);
    }
    g_autoptr(Plan) search = plan_new();
    g_autofree char *bare = g_strndup(page, strcspn(page, "?"));
    gboolean is_promising =
        terms_count_shared(subgoal->words, scene->about) && subgoal->kind != SUBGOAL_CREATE;
    if (texts->len == 0 && (is_promising || !frontier->followed->len) &&
        plan_search(search, scene, subgoal->subject) && first_sight(frontier, bare, "its search")) {
        double promise = is_promising ? 5 : PROMISING;
        add_copies(add_lead(frontier, scene, "its search", promise)->actions, search->actions);
    }
}

static void add_address(Frontier *frontier, const Scene *scene, const char *label,
                        const char *address, double score) {
    if (address && g_hash_table_add(frontier->seen, g_strdup(address)))
        g_ptr_array_add(add_lead(frontier, scene, label, score)->actions, open_action(address));
}

/* An app's front page may be an error, or link to nothing. */
static void add_entrances(Frontier *frontier, const Scene *scene, gboolean is_dead_end) {
    g_autofree char *start =
        url_resolve(frontier->base_url, *url_after_origin(frontier->base_url) ? "" : "/", NULL);
    add_address(frontier, scene, "the start page", start, PROMISING);
    add_address(frontier, scene, "the page after signing in", frontier->left, 2 * PROMISING);
    if (is_dead_end && terms_have(frontier->subgoal->words, "admin"))
        add_address(frontier, scene, "/admin/", "/admin/", PROMISING);
    if (is_dead_end && frontier->subgoal->kind == SUBGOAL_SIGN_IN)
        add_address(frontier, scene, "/login", "/login", PROMISING);
}

void frontier_add(Frontier *frontier, const Scene *scene) {
    const Subgoal *subgoal = frontier->subgoal;
    gboolean about = subgoal->subject && scene_is_about(scene, subgoal->subject);
    g_hash_table_add(frontier->seen, g_strdup(scene->snapshot->url));
    g_autoptr(GArray) rated = g_array_new(FALSE, FALSE, sizeof(Rated));
    for (guint i = 0; i < scene->controls->len; i++) {
        const Control *control = scene->controls->pdata[i];
        gboolean reachable = !control->hidden || (control->url && !strchr(control->url, '#')) ||
                             scene_shows_on_hover(scene, control, subgoal->subject);
        if (!reachable || !only_navigates(frontier, control))
            continue;
        Rated one = {control, score(subgoal, scene, control, about)};
        g_array_append_val(rated, one);
    }
    g_array_sort(rated, best_first);
    for (guint i = 0, added = 0; i < rated->len && added < MOST_LEADS_A_PAGE; i++)
        added += add_control(frontier, scene, g_array_index(rated, Rated, i));
    if (subgoal->subject && !about)
        add_subject_leads(frontier, scene);
    if (frontier->followed->len == 0)
        add_entrances(frontier, scene, scene->snapshot->status >= 400 || rated->len == 0);
}

GPtrArray *frontier_take(Frontier *frontier, const Scene *scene, gboolean *arrives) {
    const Lead *last = last_followed(frontier);
    guint best = 0;
    double best_score = -G_MAXDOUBLE;
    for (guint i = 0; i < frontier->leads->len; i++) {
        const Lead *lead = frontier->leads->pdata[i];
        /* Press on along a promising way, but search broadly when there is none. */
        gboolean fresh =
            last && lead->depth == last->depth + 1 && g_str_equal(lead->page, scene->snapshot->url);
        double own = lead->score + (lead->score >= PROMISING ? 0.5 * fresh : -0.5 * lead->depth);
        if (own > best_score) {
            best = i;
            best_score = own;
        }
    }
    if (frontier->leads->len == 0 || frontier->followed->len >= MOST_FOLLOWED ||
        (best_score < PROMISING && ++frontier->blind > MOST_BLIND))
        return NULL;
    Lead *lead = g_ptr_array_steal_index(frontier->leads, best);
    GPtrArray *actions = actions_new();
    gboolean is_here =
        g_str_equal(lead->page, scene->snapshot->url) &&
        (!last || lead->depth == last->depth + 1 || (!lead->before->len && !scene->dialog));
    if (!is_here && ((Action *)lead->actions->pdata[0])->kind != ACTION_OPEN) {
        g_ptr_array_add(actions, open_action(lead->page));
        add_copies(actions, lead->before);
    }
    add_copies(actions, lead->actions);
    g_ptr_array_add(frontier->followed, lead);
    *arrives = lead->score > ARRIVES / 2;
    return actions;
}

char *frontier_describe(const Frontier *frontier) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(frontier->followed->len, MOST_DESCRIBED); i++)
        g_string_append_printf(text, "%s\"%s\"", i ? ", " : "",
                               ((Lead *)frontier->followed->pdata[i])->label);
    if (frontier->followed->len > MOST_DESCRIBED)
        g_string_append_printf(text, " and %u more", frontier->followed->len - MOST_DESCRIBED);
    return g_string_free(text, FALSE);
}
