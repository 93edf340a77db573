#include "judge/route.h"

#include "judge/links.h"
#include "judge/moves.h"
#include "lib/base/url.h"
#include "protocol/route_limits.h"

#define LEAST_LEAVING_MS 5000

gboolean route_load(Judge *judge, Tab *tab, const char *url, GError **error) {
    return route_check_address(url, error) &&
           tab_open_afresh(tab, url, deadline_in_ms(judge->timeout_ms), error);
}

static gboolean walk(Judge *judge, Tab *tab, const Route *route, const char *url, char **restated,
                     GError **error) {
    g_clear_pointer(restated, g_free);
    return tab_start_over(tab, deadline_in_ms(MAX(judge->timeout_ms, LEAST_LEAVING_MS)), error) &&
           route_load(judge, tab, url, error) &&
           (route->address || links_follow(judge, tab, route, restated, error)) &&
           moves_make(judge, tab, route, error);
}

Tab *route_follow(Judge *judge, const Route *route, char **restated, GError **error) {
    if (!route_check_start(route, judge->witnesses->len > 0, error))
        return NULL;
    g_autofree char *address = route->address
                                   ? value_resolve_address(route->address, judge->values, error)
                                   : g_strdup(judge->base_url);
    g_autofree char *url = address ? url_resolve(judge->base_url, address, error) : NULL;
    Tab *tab = url ? judge_get_tab(judge, route, error) : NULL;
    if (!tab)
        return NULL;
    gboolean arrived = walk(judge, tab, route, url, restated, error);
    /* Stale data may lack the link to click, or hold an old one. */
    if (tab_distrust_cache(tab_front(tab))) {
        g_clear_error(error);
        arrived = walk(judge, tab_front(tab), route, url, restated, error);
    }
    return arrived ? tab_front(tab) : NULL;
}
