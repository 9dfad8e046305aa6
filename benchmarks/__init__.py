import os

from tests.support.shared import model_path

# As in the tests: always set, so that no benchmark can reach for the real download.
os.environ["SHADOWBOX_MODEL"] = str(model_path())
