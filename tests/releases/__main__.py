"""Write the folder of the version in pyproject.toml: python -m tests.releases"""

import os
import shutil
import tempfile
from pathlib import Path

from kiwf_site.commands.startup import start_django
from tests.releases import KEPT, this_release

with tempfile.TemporaryDirectory() as scratch:
    os.environ.pop("DATABASE_URL", None)
    os.environ |= {"KIWF_DATA": scratch, "DJANGO_SETTINGS_MODULE": "tests.settings"}
    start_django()
    from django.test.utils import setup_test_environment

    from tests.releases.writing import write_release

    setup_test_environment()
    draft, folder = Path(scratch) / "release", KEPT / this_release()
    write_release(draft)
    shutil.rmtree(folder, ignore_errors=True)
    shutil.move(draft, folder)
print(f"Wrote tests/releases/{folder.name}")
