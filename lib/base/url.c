#include "lib/base/url.h"

#include "lib/base/error.h"

#define URL_FLAGS (G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED)

char *url_resolve(const char *base, const char *reference, GError **error) {
    /* A browser takes a backslash for a slash, which could move the host. Escaped, it is data. */
    g_autofree char *escaped = g_uri_escape_string(
        reference, G_URI_RESERVED_CHARS_GENERIC_DELIMITERS "!$&'()*+,;=%", FALSE);
    char *url = g_uri_resolve_relative(base, escaped, URL_FLAGS, NULL);
    if (!url)
        rb_fail(error, RB_ERROR_INPUT, "\"%s\" is not an address", reference);
    return url;
}

const char *url_after_origin(const char *url) {
    const char *authority = strstr(url, "://");
    return authority ? authority + 3 + strcspn(authority + 3, "/?#\\") : url;
}

char *url_origin(const char *url) {
    g_autofree char *head = g_strndup(url, (gsize)(url_after_origin(url) - url));
    g_autoptr(GUri) uri = g_uri_parse(head, URL_FLAGS, NULL);
    if (!uri || !g_uri_get_host(uri))
        return NULL;
    gboolean secure = g_str_equal(g_uri_get_scheme(uri), "https");
    if (!secure && !g_str_equal(g_uri_get_scheme(uri), "http"))
        return NULL;
    g_autofree char *host = g_ascii_strdown(g_uri_get_host(uri), -1);
    int port = g_uri_get_port(uri) >= 0 ? g_uri_get_port(uri) : secure ? 443 : 80;
    return g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(uri), NULL, host, port, "", NULL, NULL);
}

gboolean url_is_on(const char *url, const char *const *allowed) {
    g_autofree char *origin = url_origin(url);
    for (; origin && *allowed; allowed++) {
        g_autofree char *other = url_origin(*allowed);
        if (g_strcmp0(origin, other) == 0)
            return TRUE;
    }
    return FALSE;
}

/* The last two labels of its host, or its IP address. */
static char *find_site(const char *url) {
    g_autofree char *origin = url_origin(url);
    g_autofree char *host = NULL;
    if (!origin || !g_uri_split_network(origin, URL_FLAGS, NULL, &host, NULL, NULL))
        return NULL;
    const char *last = g_hostname_is_ip_address(host) ? NULL : strrchr(host, '.');
    const char *before = last ? g_strrstr_len(host, last - host, ".") : NULL;
    return g_strdup(before ? before + 1 : host);
}

gboolean url_is_on_site(const char *url, const char *const *allowed) {
    g_autofree char *site = find_site(url);
    for (; site && *allowed; allowed++) {
        g_autofree char *other = find_site(*allowed);
        if (g_strcmp0(site, other) == 0)
            return TRUE;
    }
    return FALSE;
}
