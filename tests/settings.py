import os
import tempfile

# Before the real settings are read, so that no test touches a developer's own data.
os.environ.setdefault("KIWF_DATA", tempfile.mkdtemp(prefix="kiwf-tests-"))
# A test's servers inherit this, and so spend no time on backups unless it asks for them.
os.environ.setdefault("KIWF_BACKUP_MB", "0")

from kiwf_site.settings import *  # noqa: F403

KIWF_HOSTS = [*KIWF_HOSTS, "testserver"]  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
