from concurrent.futures import ThreadPoolExecutor

from satdgate.changes.blob_reader import BlobReader
from satdgate.changes.git import Repository
from satdgate.changes.versions import MAX_FILE_BYTES


def test_no_reply_spills_into_the_next(repo):
    repo.commit({"large": b"x" * (2 * MAX_FILE_BYTES + 5), "a/empty": b"", "small": b"one\ntwo"})
    with BlobReader(Repository(repo.path)) as blobs:
        read = [blobs.read(f"HEAD:{path}") for path in ("large", "a", "no such 1", "a/empty", "small")]
    assert read == [b"x" * (MAX_FILE_BYTES + 1), None, None, b"", b"one\ntwo"]


def test_each_thread_gets_the_file_that_it_asked_for(repo):
    files = {f"{number}.txt": f"{number}\n".encode() * 5000 for number in range(40)}
    repo.commit(files)
    with BlobReader(Repository(repo.path)) as blobs, ThreadPoolExecutor(8) as pool:
        assert list(pool.map(blobs.read, (f"HEAD:{path}" for path in files))) == list(files.values())


def test_a_damaged_object_costs_only_its_own_read(repo):
    repo.commit({"damaged": "".join(map(str, range(5000))), "sound": "text"})
    git = Repository(repo.path)
    [blob] = git.ids("rev-parse", "HEAD:damaged")
    stored = repo.path / ".git" / "objects" / blob[:2] / blob[2:]
    stored.chmod(0o644)
    stored.write_bytes(stored.read_bytes()[:200])
    with BlobReader(git) as blobs:
        assert [blobs.read("HEAD:damaged"), blobs.read("HEAD:sound")] == [None, b"text"]
