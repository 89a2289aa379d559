from xml import dom
from xml import sax  # want: forbidden-import
