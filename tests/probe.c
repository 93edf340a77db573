/* Stands in for a child in test_isolation.py: tries the files listed in files.so, itself and
 * through the browser, reports each on standard error, and then becomes the real child. The list
 * and the real child end in .so because a child may read only such files beside itself. */
#include "lib/browser/cdp.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

static gboolean can_open(const char *path) {
    int reading = open(path, O_RDONLY | O_CLOEXEC), writing = open(path, O_WRONLY | O_CLOEXEC);
    return reading >= 0 || writing >= 0;
}

/* Peeks, so that the job is still there for the real child. */
static Cdp *connect_as_told(void) {
    static char job[65536];
    while (!strchr(job, '\n') && recv(STDIN_FILENO, job, sizeof job - 1, MSG_PEEK) > 0)
        continue;
    g_autoptr(cJSON) order = json_parse(job, strcspn(job, "\n"), NULL);
    return cdp_connect(json_text(json_get(order, "browser"), "url"), deadline_in_ms(30000), NULL);
}

static const char *try_in_browser(Cdp *cdp, const char *path) {
    Deadline deadline = deadline_in_ms(30000);
    g_autofree char *url = g_filename_to_uri(path, NULL, NULL);
    g_autoptr(cJSON) tab = cdp_call(cdp, NULL, "Target.createTarget",
                                    json_object_new("s", "url", "about:blank"), deadline, NULL);
    g_autoptr(cJSON) attached =
        cdp_call(cdp, NULL, "Target.attachToTarget",
                 json_object_new("sb", "targetId", json_text(tab, "targetId"), "flatten", TRUE),
                 deadline, NULL);
    g_autoptr(cJSON) loaded = cdp_call(cdp, json_text(attached, "sessionId"), "Page.navigate",
                                       json_object_new("s", "url", url), deadline, NULL);
    if (!loaded)
        return "unknown";
    return g_str_equal(json_text(loaded, "errorText"), "net::ERR_ACCESS_DENIED") ? "closed"
                                                                                 : "open";
}

int main(G_GNUC_UNUSED int count, char **arguments) {
    g_autofree char *folder = g_path_get_dirname(arguments[0]);
    g_autofree char *name = g_path_get_basename(arguments[0]);
    g_autofree char *list = g_build_filename(folder, "files.so", NULL);
    g_autofree char *real = g_strconcat(arguments[0], ".so", NULL);
    g_autofree char *text = NULL;
    g_file_get_contents(list, &text, NULL, NULL);
    g_auto(GStrv) paths = g_strsplit(g_strstrip(text), "\n", -1);
    Cdp *cdp = g_str_equal(name, "roadbook-runner") ? connect_as_told() : NULL;
    for (char **path = paths; *path; path++) {
        fprintf(stderr, "probe %s %s %s\n", name, *path, can_open(*path) ? "open" : "closed");
        if (cdp)
            fprintf(stderr, "probe browser %s %s\n", *path, try_in_browser(cdp, *path));
    }
    g_clear_pointer(&cdp, cdp_free);
    return execv(real, arguments);
}
