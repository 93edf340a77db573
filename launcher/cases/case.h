/* A test case as test-management tools export it, turned into a scenario's three files. */
#pragma once

#include "launcher/host/launch.h"

typedef struct {
    char *title;
    char *slug; /* the title as a folder's name */
    char *intent, *playbook, *expect;
    GPtrArray *notes; /* what a person should know about the translation */
} Case;

/* A `foreign` case came over the network: it may not read the environment, upload a file or call
 * the project's scenarios. */
Case *case_from_json(const cJSON *json, gboolean foreign, GError **error);
void case_free(Case *test_case);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Case, case_free)
gboolean case_save(const Case *test_case, const char *folder, GError **error);

/* The Cases of a file that holds one, a list, or {"testCases": […]}. */
GPtrArray *cases_load(const char *path, GError **error);
/* Makes the case a scenario of this launch alone, with its files in the run folder. */
const Scenario *case_enlist(const Case *test_case, const char *name, Launch *launch,
                            GError **error);
/* Does so for each of the `arguments` that names a .json file, and puts the name that selects its
 * scenarios in that argument's place. */
gboolean cases_enlist_files(char **arguments, Launch *launch, GError **error);
