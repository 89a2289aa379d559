from helpers import greet  # want: tunnel-import
from shared import COST  # want: tunnel-import
from shared.money import money  # want: tunnel-import
