from . import analysis as analysis
from . import lookup as lookup
from . import plots as plots
from .errors import InputError as InputError
from .errors import RunError as RunError
from .experiments.balance import balance as balance
from .experiments.compare import compare as compare
from .experiments.held_to import held_to as held_to
from .experiments.ladder import ladder as ladder
from .experiments.sweep import sweep as sweep
from .experiments.worth import worth as worth
from .positions.position import Position as Position
from .positions.position import new_game as new_game
from .positions.position import open_position as open_position
from .positions.review import review as review
from .reporting.report import report as report
from .results.result import stack as stack
from .runs.run import Run as Run
from .runs.run import open_run as open_run
from .runs.runner import simulate as simulate
from .simulation.interventions import ban as ban
from .simulation.interventions import force as force
from .simulation.interventions import grant as grant
from .training.train import train as train
from .training.tune import tune as tune
from .web.replay_file import replay_html as replay_html

__version__: str
