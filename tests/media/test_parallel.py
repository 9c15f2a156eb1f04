import subprocess
import sys

import pytest
from support.games import environment


@pytest.mark.parametrize("cores", [1, 2, 16])
def test_work_goes_on_during_a_launch_on_any_number_of_cores(cores):
    """A launch itself measures the parts of a close-up."""
    code = f"""
import os
os.cpu_count = lambda: {cores}
from webgal_py.media.parallel import in_parallel, one_core_free
with one_core_free():
    print(in_parallel(abs, [-1, -2, -3]))
"""
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment(), timeout=90)
    assert printed.strip() == b"[1, 2, 3]"
