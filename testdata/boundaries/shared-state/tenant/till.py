from shared.context import LIMITS, SETTINGS, rate

total = SETTINGS.get("margin") * rate() + LIMITS["rows"]
