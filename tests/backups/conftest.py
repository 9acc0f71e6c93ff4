import pytest
from click.testing import CliRunner

from trainer.cli import main


@pytest.fixture
def trainer(tmp_path):
    """The command, on the folder of the `school` fixture unless another is named."""

    def run(*arguments, data=tmp_path, url=None):
        env = {"TRAINER_DATA": str(data), "DATABASE_URL": url}
        return CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False)

    return run


@pytest.fixture
def elsewhere(tmp_path_factory):
    return tmp_path_factory.mktemp("a stick #1 100% ñ")
