#include "protocol/route_limits.h"

#include "lib/base/error.h"
#include "lib/base/url.h"

/* Some apps sign out or delete on a plain GET. */
#define SIGNS_OUT                                                                                  \
    "(?<![a-z])(log|sign)[ "                                                                       \
    "_-]?(out|off)(?![a-z])|退出|登出|注销|ログアウト|abmelden|déconnexion|cerrar sesión"
#define DESTROYS "^\\W*(delete|remove|destroy|revoke|unsubscribe|deactivate)\\b|^(删除|移除)"

static gboolean matches(const char *pattern, const char *text) {
    return text && g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

gboolean route_check_start(const Route *route, gboolean has_model, GError **error) {
    return route->address || route->stays || (route->description && has_model) ||
           rb_fail(error, RB_ERROR_NOT_UNDERSTOOD,
                   "it holds no address; write it like `open /orders` or `open context.order_url`");
}

gboolean route_check_address(const char *url, GError **error) {
    const char *path = url_after_origin(url);
    g_autofree char *last_part = g_path_get_basename(path);
    return !matches("^(" SIGNS_OUT ")([./?#]|$)", last_part) ||
           rb_fail(error, RB_ERROR_REFUSED, "the judge never signs out, as %s would", path);
}

gboolean route_link_may_act(const char *label, const char *href) {
    return matches(SIGNS_OUT, label) || matches(SIGNS_OUT, href) || matches(DESTROYS, label);
}
