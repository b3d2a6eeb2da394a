import sys

from support import PROJECT

sys.path.append(str(PROJECT))  # training/ is not installed
