"""Superset's settings for serve.sh."""

SECRET_KEY = "throwaway-key-for-a-server-on-loopback"
FEATURE_FLAGS = {"TAGGING_SYSTEM": True}
PREVENT_UNSAFE_DB_CONNECTIONS = False  # the charts read a SQLite file
FAB_ADD_SECURITY_API = True  # seed.py adds users
RATELIMIT_ENABLED = False

# The telemetry pixel is compiled into the pages. This policy keeps browsers from asking for it.
TALISMAN_CONFIG = {
    "content_security_policy": {"img-src": ["'self'", "blob:", "data:"]},
    "force_https": False,
    "session_cookie_secure": False,
}
