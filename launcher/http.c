#include "launcher/http.h"

#include "protocol/base/error.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <dlfcn.h>

#define MOST_BYTES 65536

/* libcurl and its thirty libraries take longer to load than the rest of the launcher, and a run
 * on a served folder needs none of them. */
#define CURL_CALL(name) ((__typeof__(&curl_##name))dlsym(library, "curl_" #name))

static size_t keep_start(const char *bytes, size_t size, size_t count, void *body) {
    if (((GString *)body)->len > MOST_BYTES)
        return 0;
    g_string_append_len(body, bytes, (gssize)(size * count));
    return size * count;
}

char *http_get(const char *url, Deadline deadline, long *status, GError **error) {
    void *library = dlopen("libcurl.so.4", RTLD_LAZY);
    if (!library) {
        rb_fail(error, RB_ERROR_UNAVAILABLE, "%s", dlerror());
        return NULL;
    }
    g_autoptr(GString) body = g_string_new(NULL);
    CURL *request = CURL_CALL(easy_init)();
    CURL_CALL(easy_setopt)(request, CURLOPT_URL, url);
    CURL_CALL(easy_setopt)(request, CURLOPT_TIMEOUT_MS, (long)MAX(deadline_left_ms(deadline), 1));
    CURL_CALL(easy_setopt)(request, CURLOPT_WRITEFUNCTION, keep_start);
    CURL_CALL(easy_setopt)(request, CURLOPT_WRITEDATA, body);
    /* It only asks whether something answers; the browser judges the certificate. */
    CURL_CALL(easy_setopt)(request, CURLOPT_SSL_VERIFYPEER, 0L);
    CURL_CALL(easy_setopt)(request, CURLOPT_SSL_VERIFYHOST, 0L);
    if (strstr(url, "://localhost") || strstr(url, "://127."))
        CURL_CALL(easy_setopt)(request, CURLOPT_PROXY, "");
    CURLcode outcome = CURL_CALL(easy_perform)(request);
    long code = 0;
    CURL_CALL(easy_getinfo)(request, CURLINFO_RESPONSE_CODE, &code);
    CURL_CALL(easy_cleanup)(request);
    if (status)
        *status = code;
    if (code > 0)
        return g_string_free(g_steal_pointer(&body), FALSE);
    rb_fail(error, RB_ERROR_UNAVAILABLE, "%s", CURL_CALL(easy_strerror)(outcome));
    return NULL;
}
