from .cells import heatmap as heatmap
from .series import histogram as histogram
from .series import intervals as intervals
from .series import lines as lines
