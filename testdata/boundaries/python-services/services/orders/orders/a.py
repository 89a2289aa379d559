from stock.db import X  # want: service-import
from services.stock.stock import db  # want: service-import
