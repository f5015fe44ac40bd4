"""The vectorized twin as a port: mrfseg verify -- python -m mrfseg.verification"""

from .answers import twin_answer
from .ports import serve

serve(twin_answer)
