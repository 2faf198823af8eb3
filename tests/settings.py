import os
import tempfile

# Before the real settings are read, so that no test touches a developer's own data.
os.environ.setdefault("KIWF_DATA", tempfile.mkdtemp(prefix="kiwf-tests-"))

from kiwf_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
