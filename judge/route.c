#include "judge/route.h"

#include "judge/links.h"
#include "protocol/base/url.h"
#include "protocol/browser/input.h"
#include "protocol/page/find.h"

/* Some apps sign out or delete on a plain GET. */
#define SIGNS_OUT                                                                                  \
    "(?<![a-z])(log|sign)[ "                                                                       \
    "_-]?(out|off)(?![a-z])|退出|登出|注销|ログアウト|abmelden|déconnexion|cerrar sesión"
#define DESTROYS "^\\W*(delete|remove|destroy|revoke|unsubscribe|deactivate)\\b|^(删除|移除)"

static gboolean matches(const char *pattern, const char *text) {
    return text && g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static gboolean only_shows(const Node *node) {
    return g_str_equal(node->role, "link") || g_str_equal(node->role, "tab") ||
           g_str_equal(node->tag, "summary") || node_attribute(node, "aria-expanded") ||
           (g_str_equal(node->tag, "a") && node_attribute(node, "href"));
}

gboolean route_may_click(const Snapshot *snapshot, const Node *node, GError **error) {
    const Node *control = node;
    while (control->parent && !only_shows(control) && !g_str_equal(control->role, "button"))
        control = control->parent;
    g_autofree char *name = node_describe(snapshot, node);
    if (!only_shows(control))
        return rb_fail(error, RB_ERROR_REFUSED,
                       "the judge clicks only links, tabs and disclosures, and %s is none", name);
    g_autofree char *label = node_label(snapshot, control);
    if (matches(SIGNS_OUT, label) || matches(SIGNS_OUT, node_attribute(control, "href")) ||
        matches(DESTROYS, label))
        return rb_fail(error, RB_ERROR_REFUSED, "the judge only looks, and does not click %s",
                       name);
    return TRUE;
}

gboolean route_load(Court *court, Tab *tab, const char *url, GError **error) {
    const char *path = url_after_origin(url);
    g_autofree char *last_part = g_path_get_basename(path);
    if (matches("^(" SIGNS_OUT ")([./?#]|$)", last_part))
        return rb_fail(error, RB_ERROR_REFUSED, "the judge never signs out, as %s would", path);
    return tab_open_afresh(tab, url, deadline_in_ms(court->timeout_ms), error);
}

/* Sets `before` to the address at which the click was made. */
static gboolean click(Court *court, Tab *tab, const Target *target, char **before, GError **error) {
    if (target->css)
        return rb_fail(error, RB_ERROR_REFUSED, "the judge takes no selectors");
    Deadline deadline = deadline_in_ms(court->timeout_ms);
    for (;;) {
        g_autoptr(Snapshot) snapshot = court_read(tab, deadline, error);
        if (!snapshot)
            return FALSE;
        g_autoptr(GError) obstacle = NULL;
        const Node *node = target_find(snapshot, target, USE_CLICK, court->values, &obstacle);
        if (node && route_may_click(snapshot, node, &obstacle)) {
            tab_forbid_writes(tab, TRUE);
            if (input_point(tab, snapshot, node, POINTER_CLICK, &obstacle)) {
                *before = g_strdup(snapshot->url);
                return TRUE;
            }
            tab_forbid_writes(tab, FALSE);
        }
        gboolean may_pass = obstacle->code == RB_ERROR_MISSING || obstacle->code == RB_ERROR_STALE;
        if (!may_pass || deadline_passed(deadline)) {
            g_propagate_error(error, g_steal_pointer(&obstacle));
            return FALSE;
        }
        if (!tab_wait_for_change(tab, deadline, error))
            return FALSE;
    }
}

/* What a click paints may be optimistic too, so a new address is loaded afresh. */
static gboolean click_through(Court *court, Tab *tab, const Target *target, GError **error) {
    g_autofree char *before = NULL;
    if (!click(court, tab, target, &before, error))
        return FALSE;
    gboolean settled = tab_settle(tab, deadline_in_ms(court->timeout_ms), error);
    Tab *front = tab_front(tab);
    tab_forbid_writes(tab, FALSE);
    tab_forbid_writes(front, FALSE);
    g_autofree char *after = g_strdup(tab_get_url(front));
    /* `href="#"` moves nowhere. */
    gboolean moved = !g_str_equal(before, after) && !g_str_has_suffix(after, "#") &&
                     browser_allows(court->browser, after);
    /* A page that was reached may have read its data by POST; its fresh load is allowed to. */
    gboolean unguarded = tab_check_guard(tab, settled && !moved ? error : NULL);
    return settled && (moved ? route_load(court, front, after, error) : unguarded);
}

Tab *route_follow(Court *court, const Route *route, char **restated, GError **error) {
    if (!route->address && (!route->description || court->witnesses->len == 0)) {
        rb_fail(error, RB_ERROR_NOT_UNDERSTOOD,
                "it holds no address; write it like `open /orders` or `open context.order_url`");
        return NULL;
    }
    g_autofree char *address = route->address
                                   ? value_resolve_address(route->address, court->values, error)
                                   : g_strdup(court->base_url);
    g_autofree char *url = address ? url_resolve(court->base_url, address, error) : NULL;
    Tab *tab = url ? court_get_tab(court, route, error) : NULL;
    if (!tab || !route_load(court, tab, url, error) ||
        (!route->address && !links_follow(court, tab, route, restated, error)))
        return NULL;
    for (guint i = 0; i < route->clicks->len; i++)
        if (!click_through(court, tab_front(tab), route->clicks->pdata[i], error))
            return NULL;
    return tab_front(tab);
}
