"""The entry point of `python -m shadowbox` and of the `shadowbox` command."""

from shadowbox.shutdown import quieten_ctrl_c


def main() -> None:
    quieten_ctrl_c()

    from shadowbox.cli import launch

    launch()


if __name__ == "__main__":
    main()
