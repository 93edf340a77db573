#include "launcher/host/browser_search.h"

#include "lib/base/error.h"

#include <glob.h>

#define LONGEST_START_SCRIPT 16384

typedef enum { ON_PATH, IN_PLAYWRIGHT, IN_PUPPETEER } Store;

/* A headless shell starts twice as fast as a whole browser. */
static const struct {
    Store store;
    gboolean has_window;
    const char *pattern;
} known[] = {
    {ON_PATH, FALSE, "chromium-headless-shell"},
    {ON_PATH, FALSE, "chrome-headless-shell"},
    {ON_PATH, TRUE, "chromium"},
    {ON_PATH, TRUE, "google-chrome-stable"},
    {ON_PATH, TRUE, "google-chrome"},
    {ON_PATH, TRUE, "chromium-browser"},
    {ON_PATH, TRUE, "chrome"},
    {ON_PATH, TRUE, "microsoft-edge"},
    {IN_PLAYWRIGHT, FALSE, "chromium_headless_shell-*/chrome-*/*headless[-_]shell"},
    {IN_PUPPETEER, FALSE, "chrome-headless-shell/linux*/*/chrome-headless-shell"},
    {IN_PLAYWRIGHT, TRUE, "chromium-*/chrome-linux*/chrome"},
    {IN_PUPPETEER, TRUE, "chrome/linux*/*/chrome"},
};

static char *find_cache(Store store) {
    const char *chosen =
        g_getenv(store == IN_PLAYWRIGHT ? "PLAYWRIGHT_BROWSERS_PATH" : "PUPPETEER_CACHE_DIR");
    if (chosen && *chosen)
        return g_canonicalize_filename(chosen, NULL);
    return store == IN_PLAYWRIGHT ? g_build_filename(g_get_user_cache_dir(), "ms-playwright", NULL)
                                  : g_build_filename(g_get_home_dir(), ".cache/puppeteer", NULL);
}

static char *find_newest(Store store, const char *pattern) {
    g_autofree char *cache = find_cache(store);
    g_autofree char *whole = g_build_filename(cache, pattern, NULL);
    glob_t found = {0};
    glob(whole, GLOB_NOSORT, NULL, &found);
    const char *newest = NULL;
    for (gsize i = 0; i < found.gl_pathc; i++)
        if (!newest || strverscmp(found.gl_pathv[i], newest) > 0)
            newest = found.gl_pathv[i];
    char *path = g_strdup(newest);
    globfree(&found);
    return path;
}

static GStrv find_chosen(const Settings *settings, const char *chosen, GError **error) {
    g_autofree char *path = g_find_program_in_path(chosen);
    if (path)
        return g_strdupv((char *[]){path, NULL});
    if (settings->browser_fault)
        g_propagate_error(error, g_error_copy(settings->browser_fault));
    else
        rb_fail(error, RB_ERROR_UNAVAILABLE, "there is no browser %s; correct $ROADBOOK_BROWSER",
                chosen);
    return NULL;
}

GStrv browser_search(const Settings *settings, gboolean headed, GError **error) {
    const char *chosen =
        settings->browser_path ? settings->browser_path : g_getenv("ROADBOOK_BROWSER");
    if (chosen)
        return find_chosen(settings, chosen, error);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (gsize i = 0; i < G_N_ELEMENTS(known); i++) {
        if (headed && !known[i].has_window)
            continue;
        g_autofree char *path = known[i].store == ON_PATH
                                    ? g_find_program_in_path(known[i].pattern)
                                    : find_newest(known[i].store, known[i].pattern);
        if (path)
            g_strv_builder_add(builder, path);
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    if (*paths)
        return g_steal_pointer(&paths);
    g_autofree char *cure = browser_suggest_cure("");
    rb_fail(error, RB_ERROR_UNAVAILABLE, "no browser was found; %s", cure);
    return NULL;
}

gboolean browser_is_snap(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    gsize length = file ? g_mapped_file_get_length(file) : 0;
    return g_str_has_prefix(path, "/snap/") || (real && g_str_has_suffix(real, "/snap")) ||
           (length > 0 && length < LONGEST_START_SCRIPT &&
            memmem(g_mapped_file_get_contents(file), length, "/snap/bin/", strlen("/snap/bin/")));
}

static gboolean system_is(const char *id) {
    g_autofree char *own = g_get_os_info(G_OS_INFO_KEY_ID);
    return g_strcmp0(own, id) == 0;
}

char *browser_suggest_cure(const char *complaints) {
    /* Ubuntu packages Chromium only as a snap, and since 24.04 AppArmor keeps the user namespaces
     * of Chromium's own sandbox from every browser without a profile. Google Chrome has one. */
    const char *install =
        system_is("ubuntu")   ? "install Google Chrome's .deb (google.com/chrome), or where "
                                "snapd runs `sudo snap install chromium`"
        : system_is("debian") ? "install chromium (`sudo apt install chromium`)"
                              : "install this system's chromium package, or Google Chrome";
    if (!strstr(complaints, "sandbox"))
        return g_strconcat(install, ", or set `browser: {path: …}` in roadbook.yaml", NULL);
    return g_strconcat("its own sandbox cannot be made here: put --no-sandbox in `browser.args` in "
                       "roadbook.yaml",
                       system_is("ubuntu") ? ", or " : NULL, install, NULL);
}
