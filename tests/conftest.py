import pytest
from hypothesis import settings

from tableside.site.build import build

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=200)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--engines", action="store_true", help="also test in Firefox and WebKit")


def pytest_ignore_collect(collection_path, config):
    return (collection_path.name == "test_engines.py" and not config.getoption("engines")) or None


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder
