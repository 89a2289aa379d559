from office.cost import COST  # want: shared-leak

from .money import money
