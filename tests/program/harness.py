"""Runs the built program as a user would, in a scratch folder."""
import json
import os
import queue
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GORE = str(Path(os.environ.get("GORE", ROOT / "build/release/gore")).resolve())
UNDER_WINE = "GORE_WINE_SCREEN" in os.environ
PATIENCE = 90  # seconds; a limit for hangs, and no measure of speed


def named(events, name):
    return [event for event in events if event["event"] == name]


class LiveProgram:
    """A running `gore` whose events are read as they come."""

    def __init__(self, command, **options):
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, **options
        )
        self.lines = queue.Queue()
        self.reader = threading.Thread(target=self.read, daemon=True)
        self.reader.start()

    def read(self):
        for line in self.process.stdout:
            self.lines.put(line)
        self.lines.put(None)

    def until(self, name, /, **fields):
        """The next event of this name that has these values."""
        deadline = time.monotonic() + PATIENCE
        try:
            while line := self.lines.get(timeout=max(0, deadline - time.monotonic())):
                event = json.loads(line)
                if event["event"] == name and fields.items() <= event.items():
                    return event
        except queue.Empty:
            pass
        raise AssertionError(f"never saw {name} {fields}")

    def skip_backlog(self):
        while not self.lines.empty() and self.process.poll() is None:
            self.lines.get()

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.reader.join()
        self.process.stdout.close()


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        """Saves as editors do: to a new file, which then takes the old one's place."""
        path, draft = self.folder / name, self.folder / "draft"
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content if isinstance(content, bytes) else content.encode())
        draft.replace(path)
        return str(path)

    def gore(self, *arguments, **options):
        return subprocess.run(
            [GORE, *arguments],
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE,
            cwd=self.folder,
            **options,
        )

    def events(self, source, *flags):
        done = self.gore("run", self.write("scene.lua", source), *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def start(self, *arguments, **options):
        program = LiveProgram([GORE, *arguments], cwd=self.folder, **options)
        self.addCleanup(program.stop)
        return program
