"""Label Studio's settings, less the two calls home that no variable switches off."""

from collections.abc import Callable

from core.settings import base
from django.http import HttpRequest, HttpResponse, JsonResponse

# The version is checked while the last import below runs, with the names defined by then.
base.LATEST_VERSION_CHECK = False

from core.settings.base import *  # noqa: E402, F403
from label_studio.core.settings.label_studio import *  # noqa: E402, F403

View = Callable[[HttpRequest], HttpResponse]


def without_live_tips(view: View) -> View:
    """The server would fetch tips from GitHub. This is its answer when it has no network."""

    def answer(request: HttpRequest) -> HttpResponse:
        is_tips = request.path.startswith("/heidi-tips")
        return JsonResponse({}, status=404) if is_tips else view(request)

    return answer


base.MIDDLEWARE.insert(0, "offline.without_live_tips")
