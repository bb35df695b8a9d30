import subprocess
import sys

from linreg.paths import APP_ROOT


def python(code, *arguments, folder=APP_ROOT):
    prefix = f"import sys; sys.path.insert(0, {str(APP_ROOT)!r})\n"
    command = [sys.executable, "-c", prefix + code, *arguments]
    return subprocess.check_output(command, cwd=folder, text=True).split()


def test_importing_the_library_loads_no_heavy_interface():
    code = "import linreg; print(*{'streamlit', 'plotly', 'scipy', 'numpy'} & set(sys.modules))"
    assert python(code) == ["numpy"]


def test_the_command_is_private_by_default_from_any_folder_and_passes_flags_on(tmp_path):
    code = """
from streamlit import config
from streamlit.web import bootstrap
from linreg import cli
names = ["server.address", "browser.gatherUsageStats", "server.port"]
bootstrap.run_asgi_app = lambda *_, **__: print(*map(config.get_option, names))
cli.main()
"""
    assert python(code, "--server.port=8765", folder=tmp_path) == ["localhost", "False", "8765"]
