"""One-time codes as an app checks them, and a Gitea user who needs one."""

import base64
import hmac
import re
import secrets
import time
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from support.real_apps import PASSWORD


def make_secret() -> str:
    return base64.b32encode(secrets.token_bytes(20)).decode()


def make_code(secret: str, period: int = 30, back: int = 0) -> str:
    step = int(time.time()) // period - back
    digest = hmac.digest(base64.b32decode(secret), step.to_bytes(8, "big"), "sha1")
    word = int.from_bytes(digest[digest[-1] & 15 :][:4], "big")
    return f"{(word & 0x7FFFFFFF) % 10**6:06}"


def enrol_on_gitea(url: str, user: str) -> str:
    """Signs the user up, turns on the second factor, and returns its secret."""
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def load(path: str) -> str:
        return str(browser.open(url + path).read().decode())

    def send(path: str, page: str, **fields: str) -> None:
        token = re.search(r'name="_csrf" value="(.*?)"', page)
        browser.open(url + path, urlencode({"_csrf": token[1] if token else "", **fields}).encode())

    sign_up, enrol = "/user/sign_up", "/user/settings/security/two_factor/enroll"
    send(sign_up, load(sign_up), user_name=user, email=f"{user}@example.test", password=PASSWORD, retype=PASSWORD)
    page = load(enrol)
    secret: str = re.findall(r"secret: ([A-Z2-7]{32,})", page)[0]
    send(enrol, page, passcode=make_code(secret))
    return secret
