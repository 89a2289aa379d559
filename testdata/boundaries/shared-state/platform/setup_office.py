from shared import context
from shared.context import SETTINGS, limits_for

SETTINGS["margin"] = limits_for(None)
context.set_rate(2)
