"""The `linreg` command: starts the app from any folder, and passes Streamlit's flags on."""

import sys

from streamlit.web import cli

from linreg.paths import APP_ROOT


def main() -> None:
    # Streamlit reads the .streamlit/config.toml beside the script, and lets flags override it.
    cli.main(["run", str(APP_ROOT / "app.py"), *sys.argv[1:]], prog_name="streamlit")


if __name__ == "__main__":
    main()
