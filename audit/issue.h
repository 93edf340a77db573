/* An issue, in the JSON form in which a worker hands it back and the report holds it. */
#pragma once

#include "audit/fault.h"
#include "audit/matrix.h"

#define ISSUE_ID_LENGTH 10
/* Below this confidence an issue is doubtful. */
#define ISSUE_DOUBT 0.8

/* `worst` is the fault at its worst, which is in `setting`. Takes the three JSON values; `healthy`
 * and `cause` may be NULL. */
cJSON *issue_new(const char *scope, const Fault *worst, Setting setting, cJSON *occurrences,
                 cJSON *healthy, cJSON *cause);
/* Fails unless it has every field in its proper form, and names only `images`. */
gboolean issue_validate(const cJSON *issue, const cJSON *images, GError **error);
/* The same for one {width, height, font_scale, image}. */
gboolean issue_validate_shot(const cJSON *shot, const cJSON *images, GError **error);
gboolean issue_id_is_valid(const char *id);

Severity issue_get_severity(const cJSON *issue);
/* The occurrence in which it is worst. */
const cJSON *issue_get_worst(const cJSON *issue);
/* "height: 48px in .card (/app.css:12)" */
char *issue_describe_cause(const cJSON *cause);
