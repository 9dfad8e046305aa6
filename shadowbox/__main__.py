from shadowbox.cli import launch

launch()
