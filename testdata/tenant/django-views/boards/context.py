from contextvars import ContextVar

_org = ContextVar("org")


def current_org():
    return _org.get()
