#include "lib/base/proxy.h"

#include "lib/base/text.h"

static const char *read_variable(const char *lower) {
    g_autofree char *upper = g_ascii_strup(lower, -1);
    const char *value = text_is_empty(g_getenv(lower)) ? g_getenv(upper) : g_getenv(lower);
    return text_is_empty(value) ? NULL : value;
}

const char *proxy_for(const char *url) {
    gboolean secure = g_ascii_strncasecmp(url, "https", strlen("https")) == 0;
    const char *own = read_variable(secure ? "https_proxy" : "http_proxy");
    return own ? own : read_variable("all_proxy");
}

char *proxy_list_exceptions(void) {
    const char *given = read_variable("no_proxy");
    return g_strcmp0(given, "*") == 0 ? g_strdup(given)
                                      : g_strjoin(",", "localhost,127.0.0.1,::1", given, NULL);
}
