#include "protocol/channel.h"

#include "lib/base/error.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

/* A signal can arrive between the check and poll(), so no single wait is longer. */
#define LONGEST_POLL_MS 200

struct Channel {
    int read_fd, write_fd;
    GString *received;
    gsize searched;    /* this much of `received` holds no line end */
    gboolean skipping; /* the rest of a line that was too long is still to come */
};

Channel *channel_new(int read_fd, int write_fd) {
    Channel *channel = g_new0(Channel, 1);
    *channel = (Channel){read_fd, write_fd, g_string_new(NULL)};
    return channel;
}

void channel_free(Channel *channel) {
    close(channel->read_fd);
    if (channel->write_fd != channel->read_fd)
        close(channel->write_fd);
    g_string_free(channel->received, TRUE);
    g_free(channel);
}

gboolean channel_send(Channel *channel, cJSON *message, GError **error) {
    g_autoptr(cJSON) taken = message;
    g_autofree char *text = json_print(taken);
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    for (gsize sent = 0, length = strlen(line); sent < length;) {
        ssize_t written = write(channel->write_fd, line + sent, length - sent);
        if (written < 0 && errno != EINTR)
            return rb_fail(error, RB_ERROR_UNAVAILABLE, "the other process has gone");
        sent += (gsize)MAX(written, 0);
    }
    return TRUE;
}

static gboolean read_more(Channel *channel, Deadline deadline, GError **error) {
    if (channel->received->len > CHANNEL_MAX_MESSAGE) {
        g_string_truncate(channel->received, 0);
        channel->searched = 0;
        channel->skipping = TRUE;
        return rb_fail(error, RB_ERROR_FAILED, "a message is larger than %ld MiB",
                       CHANNEL_MAX_MESSAGE >> 20);
    }
    if (!interrupt_check(error))
        return FALSE;
    struct pollfd watched = {channel->read_fd, POLLIN, 0};
    if (poll(&watched, 1, MIN(deadline_left_ms(deadline), LONGEST_POLL_MS)) <= 0)
        return !deadline_passed(deadline) || rb_fail(error, RB_ERROR_TIMEOUT, "no answer in time");
    char chunk[65536];
    ssize_t length = read(channel->read_fd, chunk, sizeof chunk);
    if (length == 0 || (length < 0 && errno != EINTR))
        return rb_fail(error, RB_ERROR_UNAVAILABLE, "the other process has gone");
    const char *end = chunk + MAX(length, 0), *start = chunk;
    while (channel->skipping && start < end)
        channel->skipping = *start++ != '\n';
    g_string_append_len(channel->received, start, end - start);
    return TRUE;
}

cJSON *channel_receive(Channel *channel, Deadline deadline, GError **error) {
    GString *received = channel->received;
    const char *end = NULL;
    while (!(
        end = memchr(received->str + channel->searched, '\n', received->len - channel->searched))) {
        channel->searched = received->len;
        if (!read_more(channel, deadline, error))
            return NULL;
    }
    gssize length = end - received->str;
    cJSON *message = json_parse(received->str, (gsize)length, error);
    g_string_erase(received, 0, length + 1);
    channel->searched = 0;
    return message;
}
