/* Addresses, read as a browser reads them. */
#pragma once

#include <glib.h>

/* `reference` made absolute against `base`. */
char *url_resolve(const char *base, const char *reference, GError **error);
/* "scheme://host:port" with the port spelled out, or NULL for anything but http(s). */
char *url_origin(const char *url);
/* Whether `url` is http(s) on the origin of one of the NULL-terminated `allowed` addresses. */
gboolean url_is_on(const char *url, const char *const *allowed);
/* The same for their sites, whatever the scheme, port or subdomain: an app and its API. */
gboolean url_is_on_site(const char *url, const char *const *allowed);
/* From the path on; lent. */
const char *url_after_origin(const char *url);
