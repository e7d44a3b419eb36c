"""Builds and runs programs that use the libraries and the Lua module, as a host's author would."""
import os
import subprocess
from pathlib import Path

from harness import GORE, PATIENCE, ROOT, ProgramTest

BUILD = Path(GORE).parent
HEADERS = ROOT / "runtime/include"
SANITIZERS = {"sanitize": ["-fsanitize=address,undefined"], "thread": ["-fsanitize=thread"]}


class HostTest(ProgramTest):
    def command(self, *words, timeout=PATIENCE, cwd=None, **variables):
        """Runs it in the scratch folder, and returns what it printed. It must succeed."""
        environment = dict(os.environ, **{name: str(value) for name, value in variables.items()})
        done = subprocess.run(
            [str(word) for word in words],
            cwd=cwd or self.folder,
            env=environment,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
        )
        self.assertEqual(done.returncode, 0, f"{words}\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
        return done.stdout

    def compile(self, source, *flags, headers=HEADERS):
        """Links a C file against the shared library in the build folder."""
        program = self.folder / Path(source).stem
        flags = [*flags, *SANITIZERS.get(BUILD.name, []), f"-L{BUILD}", f"-Wl,-rpath,{BUILD}"]
        self.command("cc", "-std=c99", f"-I{headers}", source, "-o", program, *flags, "-lgore")
        return program

    def need_plain_build(self):
        if BUILD.name in SANITIZERS:
            self.skipTest("a program without the sanitizer cannot load this build")
