import os
import tempfile
from random import Random

import pytest

from tgbot.store.spool import Journal


@pytest.mark.parametrize("expected_keys", [0, 5000])
def test_a_journal_holds_what_a_dictionary_would(expected_keys):
    chance, wanted = Random(1), {}
    with tempfile.TemporaryFile() as file:
        journal = Journal(file, expected_keys)
        for _ in range(10_000):
            key = b"%d" % chance.randrange(5000)
            if chance.random() < 0.2:
                journal.drop(key)
                wanted.pop(key, None)
            else:
                wanted[key] = chance.randbytes(100)
                journal.put(key, wanted[key])
        assert os.fstat(file.fileno()).st_size
        assert sorted(journal.items()) == sorted(wanted.items())
