/* What the judge refuses in a `go` whatever the page holds, so that `lint` can refuse it too. */
#pragma once

#include "lib/language/forms.h"

/* Without an address, only a model can find the page. */
gboolean route_check_start(const Route *route, gboolean has_model, GError **error);
gboolean route_check_address(const char *url, GError **error);
/* Whether a link with this text and address, either of which may be NULL, may change something. */
gboolean route_link_may_act(const char *label, const char *href);
