#include "lib/base/http.h"

#include "lib/base/error.h"
#include "lib/base/proxy.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <dlfcn.h>

#define MAX_REPLY_BYTES (32L * 1024 * 1024)
#define MAX_PROBED_BYTES (64L * 1024)
#define CONNECT_MS 15000L

#define CURL_FUNCTIONS(X)                                                                          \
    X(easy_init)                                                                                   \
    X(easy_setopt)                                                                                 \
    X(easy_perform) X(easy_getinfo) X(easy_reset) X(easy_strerror) X(slist_append) X(slist_free_all)

static struct {
#define DECLARE(name) __typeof__(curl_##name) *(name);
    CURL_FUNCTIONS(DECLARE)
    CURL *handle; /* kept, and with it the open connection */
} curl;

static gboolean load_curl(GError **error) {
    if (curl.handle)
        return TRUE;
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    if (!library)
        library = dlopen("libcurl-gnutls.so.4", RTLD_NOW);
    gboolean complete = library != NULL;
#define RESOLVE(name) complete = complete && (curl.name = dlsym(library, "curl_" #name));
    CURL_FUNCTIONS(RESOLVE)
    if (!complete)
        return rb_fail(error, RB_ERROR_UNAVAILABLE, "libcurl is needed: %s", dlerror());
    curl.handle = curl.easy_init();
    return curl.handle || rb_fail(error, RB_ERROR_UNAVAILABLE, "libcurl could not start");
}

typedef struct {
    GString *body;
    gsize limit;
} Sink;

static size_t take_body(char *bytes, size_t size, size_t count, void *data) {
    const Sink *sink = data;
    if (sink->body->len + size * count > sink->limit)
        return 0;
    g_string_append_len(sink->body, bytes, (gssize)(size * count));
    return size * count;
}

static int keep_waiting(void *data, G_GNUC_UNUSED curl_off_t to_receive,
                        G_GNUC_UNUSED curl_off_t received, G_GNUC_UNUSED curl_off_t to_send,
                        G_GNUC_UNUSED curl_off_t sent) {
    const HttpRequest *request = data;
    if (request->on_wait)
        request->on_wait(request->data);
    return !interrupt_check(NULL);
}

static void prepare(const HttpRequest *request, struct curl_slist *headers, Sink *sink) {
    CURL *handle = curl.handle;
    curl.easy_setopt(handle, CURLOPT_URL, request->url);
    curl.easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
    if (request->body)
        curl.easy_setopt(handle, CURLOPT_POSTFIELDS, request->body);
    curl.easy_setopt(handle, CURLOPT_USERAGENT, "roadbook/" ROADBOOK_VERSION);
    curl.easy_setopt(handle, CURLOPT_PROXY, request->proxy ? request->proxy : "");
    curl.easy_setopt(handle, CURLOPT_NOPROXY, request->no_proxy);
    curl.easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl.easy_setopt(handle, CURLOPT_CONNECTTIMEOUT_MS, CONNECT_MS);
    curl.easy_setopt(handle, CURLOPT_TIMEOUT_MS, (long)MAX(deadline_left_ms(request->deadline), 1));
    curl.easy_setopt(handle, CURLOPT_WRITEFUNCTION, take_body);
    curl.easy_setopt(handle, CURLOPT_WRITEDATA, sink);
    curl.easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    curl.easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, keep_waiting);
    curl.easy_setopt(handle, CURLOPT_XFERINFODATA, request);
    if (request->is_probe) {
        curl.easy_setopt(handle, CURLOPT_SSL_VERIFYPEER, 0L);
        curl.easy_setopt(handle, CURLOPT_SSL_VERIFYHOST, 0L);
        curl.easy_setopt(handle, CURLOPT_FORBID_REUSE, 1L);
    }
    if (request->certificates) {
        struct curl_blob blob = {(void *)request->certificates, strlen(request->certificates),
                                 CURL_BLOB_COPY};
        curl.easy_setopt(handle, CURLOPT_CAINFO_BLOB, &blob);
    }
}

static RbError classify(CURLcode code) {
    switch (code) {
    case CURLE_OPERATION_TIMEDOUT:
        return RB_ERROR_TIMEOUT;
    case CURLE_ABORTED_BY_CALLBACK:
        return RB_ERROR_INTERRUPTED;
    case CURLE_GOT_NOTHING:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
    case CURLE_PARTIAL_FILE:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
        return RB_ERROR_STALE;
    default:
        return RB_ERROR_UNAVAILABLE;
    }
}

HttpReply *http_send(const HttpRequest *request, GError **error) {
    if (!load_curl(error))
        return NULL;
    /* Not every server answers "Expect: 100-continue", which a picture would set off. */
    struct curl_slist *headers = curl.slist_append(NULL, "Expect:");
    for (const char *const *header = request->headers; header && *header; header++)
        headers = curl.slist_append(headers, *header);
    g_autoptr(HttpReply) reply = g_new0(HttpReply, 1);
    reply->body = g_string_new(NULL);
    Sink sink = {reply->body, request->is_probe ? MAX_PROBED_BYTES : MAX_REPLY_BYTES};
    prepare(request, headers, &sink);
    CURLcode code = curl.easy_perform(curl.handle);
    curl_off_t seconds = 0;
    curl.easy_getinfo(curl.handle, CURLINFO_RESPONSE_CODE, &reply->status);
    curl.easy_getinfo(curl.handle, CURLINFO_RETRY_AFTER, &seconds);
    const char *peer = NULL;
    curl.easy_getinfo(curl.handle, CURLINFO_PRIMARY_IP, &peer);
    reply->peer = g_strdup(peer);
    reply->retry_after_ms = CLAMP(seconds, 0, G_MAXINT32) * 1000;
    curl.easy_reset(curl.handle);
    curl.slist_free_all(headers);
    if (code == CURLE_OK || (request->is_probe && reply->status > 0))
        return g_steal_pointer(&reply);
    rb_fail(error, classify(code), "%s",
            code == CURLE_WRITE_ERROR ? "the reply is too large"
            : code == CURLE_PEER_FAILED_VERIFICATION
                ? "its certificate is not trusted, or is for another name; SSL_CERT_FILE may "
                  "name a bundle of your own"
                : curl.easy_strerror(code));
    return NULL;
}

void http_reply_free(HttpReply *reply) {
    g_string_free(reply->body, TRUE);
    g_free(reply->peer);
    g_free(reply);
}

long http_probe(const char *url, Deadline deadline, GError **error) {
    g_autofree char *direct = proxy_list_exceptions();
    HttpRequest request = {.url = url,
                           .proxy = proxy_for(url),
                           .no_proxy = direct,
                           .is_probe = TRUE,
                           .deadline = deadline};
    g_autoptr(HttpReply) reply = http_send(&request, error);
    return reply ? reply->status : 0;
}
