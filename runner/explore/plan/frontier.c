#include "runner/explore/plan/frontier.h"

#include "lib/base/url.h"
#include "lib/page/model/area.h"
#include "lib/page/model/hints.h"
#include "runner/act/controls.h"
#include "runner/explore/plan/plan.h"
#include "runner/memory/survey.h"

#define MOST_FOLLOWED 24
#define MOST_BLIND 10 /* of those, leads that share no word with the subgoal */
#define MOST_LEADS_A_PAGE 20
#define MOST_DESCRIBED 8
/* Some apps act on a plain GET, so links with such names are never followed just to look. */
#define ACTS                                                                                       \
    "delete clear signout not cancel close reopen archive approve reject star pay checkout save "  \
    "subscribe unsubscribe yes mark tick untick follow unfollow watch unwatch vote like download " \
    "export accept block ban revoke restore run restart verify buy"

typedef struct Lead Lead;
struct Lead {
    char *label, *page;
    Action *action;     /* NULL if it only returns to its page */
    const Lead *opener; /* of the menu, tab or dialog that it is in; or NULL */
    double score;
    guint depth;
    gboolean is_subjects;
};

struct Frontier {
    const Subgoal *subgoal;
    const char *base_url, *left;
    GPtrArray *leads, *followed;
    GHashTable *seen; /* addresses, and "address label" of the other controls */
    const Lead *last;
    guint blind;
    gboolean is_lost;
};

static void lead_free(Lead *lead) {
    g_free(lead->label);
    g_free(lead->page);
    action_free(lead->action);
    g_free(lead);
}

Frontier *frontier_new(const Subgoal *subgoal, const char *base_url, const char *left) {
    Frontier *frontier = g_new0(Frontier, 1);
    *frontier = (Frontier){subgoal,
                           base_url,
                           left,
                           g_ptr_array_new_with_free_func((GDestroyNotify)lead_free),
                           g_ptr_array_new_with_free_func((GDestroyNotify)lead_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return frontier;
}

void frontier_free(Frontier *frontier) {
    g_ptr_array_unref(frontier->leads);
    g_ptr_array_unref(frontier->followed);
    g_hash_table_unref(frontier->seen);
    g_free(frontier);
}

static Action *open_action(const char *url) {
    const char *rest = *url == '/' ? url : url_after_origin(url);
    g_autoptr(Value) path = value_new_literal(*rest ? rest : "/");
    return plain_action(ACTION_OPEN, path, NULL);
}

/* The last lead, if it has stayed on its page. */
static const Lead *find_opener(const Frontier *frontier, const Scene *scene) {
    const Lead *last = frontier->last;
    gboolean stayed = last && g_str_equal(last->page, scene->snapshot->url) &&
                      !(last->action && last->action->kind == ACTION_OPEN);
    return stayed ? last : NULL;
}

static Lead *add_lead(Frontier *frontier, const Scene *scene, const char *label, double score,
                      Action *taken) {
    Lead *lead = g_new0(Lead, 1);
    *lead = (Lead){g_strdup(label), g_strdup(scene->snapshot->url),
                   taken,           find_opener(frontier, scene),
                   score,           frontier->last ? frontier->last->depth + 1 : 0};
    g_ptr_array_add(frontier->leads, lead);
    return lead;
}

static gboolean first_sight(Frontier *frontier, const char *page, const char *name) {
    return g_hash_table_add(frontier->seen, g_strjoin(" ", page, name, NULL));
}

static const char *verbs_that_lead(const Subgoal *subgoal) {
    static const char *const verbs[SUBGOAL_REMEMBER + 1] = {
        "",           "search", "filter", "sort", "signin", "signup", "create issueforth comment",
        "edit rename"};
    return term_is(subgoal->verb, "upload") ? "upload create"
           : subgoal->kind <= SUBGOAL_EDIT  ? verbs[subgoal->kind]
                                            : "";
}

/* A button is pressed to look only if its name says that it opens something. */
static gboolean only_navigates(const Frontier *frontier, const Control *control,
                               const Terms *acts) {
    const Subgoal *subgoal = frontier->subgoal;
    const Node *node = control->node;
    gboolean is_subject = subgoal->subject && datum_is_in(subgoal->subject, control->label, TRUE);
    if ((terms_shared(control->name, acts) && !is_subject) || node_is_tickable(node) ||
        (node->flags & NODE_DISABLED) || node_attribute(node, "download") ||
        node_attribute(node, "data-method"))
        return FALSE;
    if (control->url) {
        g_autoptr(Terms) path = terms_new(url_after_origin(control->url));
        return url_is_on(control->url, (const char *[]){frontier->base_url, NULL}) &&
               !terms_have(path, "signout delete download export") &&
               !words_match("\\.(zip|gz|pdf|csv|rss|atom|txt|json|xml)$", control->url);
    }
    if (control_discloses(control))
        return !(node->flags & (NODE_EXPANDED | NODE_SELECTED)) &&
               (!node_has_role(node, "combobox") || subgoal->kind <= SUBGOAL_SORT);
    if (control_submits(node) || term_is(node_attribute(node, "type"), "reset") ||
        !control->name->len)
        return FALSE;
    if (node_has_role(node, "menuitem") && node_has_role(node->parent, "menubar"))
        return TRUE;
    gboolean leads = terms_have(control->name, verbs_that_lead(subgoal));
    g_autoptr(Terms) known = terms_new(leads ? verbs_that_lead(subgoal) : NULL);
    terms_add_all(known, leads || subgoal->kind <= SUBGOAL_SORT ? subgoal->words : subgoal->nouns);
    return is_subject || !terms_beyond(control->name, known,
                                       leads ? "create file" : "visit open setting profile");
}

static gboolean is_tab_bar(const Node *node) {
    return node_has_role(node, "navigation tablist") ||
           node_is_styled_as(node, "menu tabs nav items");
}

static double score_for_subject(const Subgoal *subgoal, const Scene *scene, const Control *control,
                                gboolean about) {
    const Datum *subject = subgoal->subject;
    gboolean leads = terms_have(control->name, verbs_that_lead(subgoal));
    if ((leads || control_discloses(control)) && scene_is_subjects(scene, control->node, subject))
        return leads ? 12 : 5;
    /* Where the subject has addresses of its own, the way goes on among them. */
    if (about && control->url && datum_is_in(subject, scene->snapshot->url, FALSE) &&
        !datum_is_in(subject, control->url, FALSE))
        return -4;
    if (about)
        return 1.5 + 2 * (subgoal->kind >= SUBGOAL_EDIT &&
                          (leads || terms_have(control->name, "setting menu")));
    if (datum_is_in(subject, control->label, FALSE) &&
        (control->url || subgoal->kind == SUBGOAL_VISIT))
        return (subgoal->kind == SUBGOAL_VISIT ? ARRIVES : 8) +
               2 * datum_is_in(subject, control->label, TRUE);
    /* "order-17" is likely to be among the orders. */
    g_autoptr(Terms) code = terms_new(subject->text);
    return leads ? -3 : 2.0 * (code->len && terms_have(control->name, code->pdata[0]));
}

/* A closed menu may have its items in the document already. */
static gboolean holds_verb(const Scene *scene, const Control *menu, const char *verb) {
    FOR_EACH (const Control, item, scene->controls)
        if (item->hidden && node_contains(menu->node->parent, item->node) &&
            terms_have(item->name, verb))
            return TRUE;
    return FALSE;
}

/* Only the order of the search depends on this. What is done is decided by the plans. */
static double score(const Subgoal *subgoal, const Scene *scene, const Control *control,
                    gboolean about) {
    g_autoptr(Terms) path = terms_new(control->url ? url_after_origin(control->url) : NULL);
    const char *verbs = verbs_that_lead(subgoal), *here = scene->snapshot->url;
    guint in_name = terms_shared(subgoal->nouns, control->name);
    guint in_path = terms_shared(*control->label ? subgoal->nouns : subgoal->words, path);
    guint foreign = terms_beyond(control->name, subgoal->words, verbs);
    double total = 2.0 * in_name + in_path + terms_shared(subgoal->words, control->name) -
                   0.3 * MIN(foreign, 3) - 0.02 * path->len - 0.4 * control->hidden;
    gboolean leads = terms_have(control->name, verbs);
    gboolean is_here = about || !subgoal->nouns->len || terms_shared(subgoal->nouns, scene->about);
    if (term_is(verbs, "signin signup"))
        total += leads ? 8 : 5 * terms_have(path, verbs);
    else if (leads && !(subgoal->kind == SUBGOAL_EDIT && control->url && !about))
        total += in_name || in_path || (!foreign && is_here) ? 4
                 : *control->label && !control->url          ? 1
                                                             : -1;
    else if (terms_have(control->name, "create") && !terms_have(subgoal->words, "create"))
        total -= 4;
    else if (control->url && subgoal->kind != SUBGOAL_VISIT &&
             !strncmp(here, control->url, strcspn(here, "?")) &&
             control->url[strcspn(here, "?")] == '?')
        total -= 2; /* a sorting, a filter or a page of the same list */
    if (subgoal->subject)
        total += score_for_subject(subgoal, scene, control, about);
    else if (subgoal->kind == SUBGOAL_EDIT && terms_have(control->name, "setting profile"))
        total += 2;
    else if (subgoal->kind == SUBGOAL_VISIT && in_name &&
             !terms_beyond(subgoal->nouns, control->name, "list") &&
             terms_beyond(control->name, subgoal->words, "visit open list all") <=
                 (control->url && in_path))
        total += ARRIVES;
    else if (subgoal->kind == SUBGOAL_USE && control_discloses(control))
        total += 3 * holds_verb(scene, control, subgoal->verb);
    /* Tabs and menus divide an app up, so they lead further than the links of its content. */
    return total +
           0.5 * (control->url && !control->hidden && node_closest(control->node, is_tab_bar)) -
           !(control->name->len || in_path);
}

static gboolean add_control(Frontier *frontier, const Scene *scene, const Control *control) {
    const Datum *subject = frontier->subgoal->subject;
    gboolean is_apps = control_discloses(control) && terms_have(control->name, "create");
    gboolean is_everywhere =
        (is_apps || control->score < PROMISING) && node_closest(control->node, node_is_chrome);
    gboolean is_subjects = scene_find_row(scene, control->node, subject) != NULL;
    const char *name =
        *control->label || !control->name->len ? control->label : control->name->pdata[0];
    gboolean is_fresh = frontier->last && control->score >= PROMISING &&
                        scene_is_new(scene, control->node) && find_opener(frontier, scene);
    const char *place = control->url    ? control->url
                        : is_fresh      ? frontier->last->label
                        : is_everywhere ? ""
                                        : scene->snapshot->url;
    /* The buttons of other rows lead to other records. */
    if ((subject && !is_subjects && control_discloses(control) &&
         node_is_in_record(control->node)) ||
        !first_sight(frontier, place, control->url ? NULL : name))
        return FALSE;
    Action *action = control->hidden && control->url
                         ? NULL
                         : scene_aim(scene, ACTION_CLICK, control->node, subject, NULL);
    /* A place among look-alikes changes with the data; a link's address does not. */
    if (control->url && (!action || action->target->ordinal || action->target->css)) {
        action_free(action);
        action = open_action(control->url);
    }
    if (action)
        add_lead(frontier, scene, name, control->score, action)->is_subjects = is_subjects;
    return action != NULL;
}

static void add_gesture(Frontier *frontier, const Scene *scene, const char *label, double score,
                        ActionKind kind, const Node *node) {
    const Datum *subject = frontier->subgoal->subject;
    Action *action =
        node && first_sight(frontier, scene->snapshot->url, label)
            ? scene_aim(scene, kind, node, subject, kind == ACTION_TYPE ? subject->value : NULL)
            : NULL;
    if (action)
        add_lead(frontier, scene, label, score, action)->is_subjects = kind != ACTION_TYPE;
}

static void add_subject_leads(Frontier *frontier, const Scene *scene) {
    const Subgoal *subgoal = frontier->subgoal;
    g_autoptr(GPtrArray) texts = scene_find_text(scene, subgoal->subject);
    gboolean is_listed = texts->len == 1 && scene_lists(scene, subgoal->subject, subgoal->words);
    const Node *text = is_listed ? texts->pdata[0] : NULL;
    const Node *row = text ? node_find_row(text) : NULL;
    gboolean is_plain = text && !node_closest(text, node_is_control);
    /* A click on the only words of a line may tick it. */
    if (is_plain && row && node_count_runs(row) > 1 && !node_has_tag(text, "label"))
        add_gesture(frontier, scene, "its row", 4.5, ACTION_CLICK, text);
    if (is_plain && subgoal->kind == SUBGOAL_EDIT)
        add_gesture(frontier, scene, "a double click", 4, ACTION_DOUBLE_CLICK, text);
    if (row && subgoal->kind >= SUBGOAL_EDIT)
        add_gesture(frontier, scene, "a right click", 3, ACTION_RIGHT_CLICK, text);
    gboolean is_promising =
        terms_shared(subgoal->words, scene->about) && subgoal->kind != SUBGOAL_CREATE;
    gboolean has_searched = frontier->last && g_str_equal(frontier->last->label, "its search");
    if (!texts->len && !has_searched && (is_promising || !frontier->last))
        add_gesture(frontier, scene, "its search", is_promising ? 5 : PROMISING, ACTION_TYPE,
                    find_search_box(scene));
}

static void add_address(Frontier *frontier, const Scene *scene, const char *label,
                        const char *address, double score) {
    if (address && first_sight(frontier, address, NULL))
        add_lead(frontier, scene, label, score, open_action(address));
}

static int best_first(gconstpointer a, gconstpointer b) {
    double difference = (*(Control *const *)b)->score - (*(Control *const *)a)->score;
    return (difference > 0) - (difference < 0);
}

void frontier_add(Frontier *frontier, const Scene *scene) {
    const Subgoal *subgoal = frontier->subgoal;
    gboolean about = subgoal->subject && scene_is_about(scene, subgoal->subject);
    first_sight(frontier, scene->snapshot->url, NULL);
    g_autoptr(Terms) acts = terms_new(ACTS);
    g_autoptr(GPtrArray) rated = g_ptr_array_new();
    FOR_EACH (Control, control, scene->controls) {
        gboolean reachable = !control->hidden || (control->url && !strchr(control->url, '#')) ||
                             scene_shows_on_hover(scene, control, subgoal->subject);
        if (!reachable || !only_navigates(frontier, control, acts))
            continue;
        control->score = score(subgoal, scene, control, about);
        g_ptr_array_add(rated, control);
    }
    g_ptr_array_sort(rated, best_first);
    for (guint i = 0, added = 0; i < rated->len && added < MOST_LEADS_A_PAGE; i++)
        added += add_control(frontier, scene, rated->pdata[i]);
    if (subgoal->subject && !about)
        add_subject_leads(frontier, scene);
    g_autofree char *start =
        url_resolve(frontier->base_url, *url_after_origin(frontier->base_url) ? "" : "/", NULL);
    add_address(frontier, scene, "the start page", start, PROMISING);
    add_address(frontier, scene, "the page after signing in", frontier->left, 2 * PROMISING);
    /* An app's front page may be an error, or link to nothing. */
    const char *usual = terms_have(subgoal->words, "admin") ? "/admin/"
                        : subgoal->kind == SUBGOAL_SIGN_IN  ? "/login"
                                                            : NULL;
    if (!frontier->last && (scene->snapshot->status >= 400 || !rated->len))
        add_address(frontier, scene, usual, usual, PROMISING);
}

double frontier_get_promise(const Frontier *frontier) {
    double best = 0;
    FOR_EACH (const Lead, lead, frontier->leads)
        best = MAX(best, lead->score);
    return best;
}

static void add_actions(GPtrArray *actions, const Lead *lead, gboolean with_openers) {
    const Action *own = lead->action;
    if (with_openers && lead->opener)
        add_actions(actions, lead->opener, TRUE);
    else if (with_openers)
        g_ptr_array_add(actions, open_action(lead->page));
    if (!own)
        return;
    Action *copy = plain_action(own->kind, own->value, own->name);
    copy->target = target_copy(own->target);
    g_ptr_array_add(actions, copy);
    if (own->kind == ACTION_TYPE)
        g_ptr_array_add(actions, plain_action(ACTION_PRESS, NULL, "Enter"));
}

gboolean frontier_take(Frontier *frontier, const Scene *scene, GPtrArray *actions) {
    Lead *best = NULL;
    double best_score = -G_MAXDOUBLE;
    FOR_EACH (Lead, lead, frontier->leads) {
        /* Press on along a promising way, but search broadly when there is none. */
        gboolean fresh = frontier->last && lead->depth == frontier->last->depth + 1 &&
                         g_str_equal(lead->page, scene->snapshot->url);
        double own = lead->score + (lead->score >= PROMISING ? 0.5 * fresh : -0.5 * lead->depth);
        best = own > best_score ? lead : best;
        best_score = MAX(best_score, own);
    }
    guint place = 0;
    if (!g_ptr_array_find(frontier->leads, best, &place) ||
        frontier->followed->len >= MOST_FOLLOWED ||
        (best_score < PROMISING && ++frontier->blind > MOST_BLIND))
        return FALSE;
    gboolean is_here = !frontier->is_lost && g_str_equal(best->page, scene->snapshot->url) &&
                       best->opener == find_opener(frontier, scene);
    add_actions(actions, best, !is_here && !(best->action && best->action->kind == ACTION_OPEN));
    g_ptr_array_add(frontier->followed, g_ptr_array_steal_index(frontier->leads, place));
    frontier->last = best;
    frontier->is_lost = FALSE;
    return TRUE;
}

void frontier_lose_place(Frontier *frontier, const Scene *again) {
    frontier->is_lost = TRUE;
    if (again)
        add_lead(frontier, again, "the same page again", ARRIVES / 4, NULL);
}

gboolean frontier_opened_subject(const Frontier *frontier) {
    return frontier->last && frontier->last->is_subjects;
}

char *frontier_describe(const Frontier *frontier) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(frontier->followed->len, MOST_DESCRIBED); i++)
        g_string_append_printf(text, "%s\"%s\"", i ? ", " : "; looked at ",
                               ((Lead *)frontier->followed->pdata[i])->label);
    if (frontier->followed->len > MOST_DESCRIBED)
        g_string_append_printf(text, " and %u more", frontier->followed->len - MOST_DESCRIBED);
    return g_string_free(text, FALSE);
}
