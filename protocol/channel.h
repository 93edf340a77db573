/* JSON objects, one a line, between the launcher and a child. */
#pragma once

#include "lib/base/deadline.h"
#include "lib/base/json.h"

#define CHANNEL_MAX_MESSAGE (16L * 1024 * 1024)

typedef struct Channel Channel;

/* Takes both descriptors. */
Channel *channel_new(int read_fd, int write_fd);
void channel_free(Channel *channel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Channel, channel_free)

/* Takes `message`. The process must ignore SIGPIPE. */
gboolean channel_send(Channel *channel, cJSON *message, GError **error);
/* Fails with RB_ERROR_UNAVAILABLE once the other side has closed, and with RB_ERROR_TIMEOUT or
 * RB_ERROR_INTERRUPTED. A line that is too long (RB_ERROR_FAILED) or no JSON (RB_ERROR_INPUT) is
 * passed over. */
cJSON *channel_receive(Channel *channel, Deadline deadline, GError **error);
