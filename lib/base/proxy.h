/* The proxy that the environment names. The browser, the models and the launcher all take it from
 * here, as Chromium and libcurl would each read those variables differently. */
#pragma once

#include <glib.h>

/* `http_proxy` or `https_proxy` by the scheme of `url`, else `all_proxy`, each in either letter
 * case. Lent; NULL if there is none. */
const char *proxy_for(const char *url);
/* The hosts that are reached directly, with commas between: loopback and those of `no_proxy`. */
char *proxy_list_exceptions(void);
