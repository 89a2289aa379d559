SETTINGS = {}  # want: shared-state
_rate = None  # want: shared-state
LIMITS = {"rows": 10}


def set_rate(rate):
    global _rate
    _rate = rate


def rate():
    return _rate


def limits_for(plan):
    LIMITS = {"rows": plan.rows}
    return LIMITS
