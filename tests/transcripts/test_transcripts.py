"""Each .txt file here is commands, after ">>> ", and exactly what they print at 80 columns.

A command after "... " is run without its output being kept. With UPDATE=1 the files are rewritten instead: read
the difference before you commit it.
"""
import os
import pathlib
import re

from harness import ProgramTest, dash_c


class Transcripts(ProgramTest):
    def replay(self, path):
        commands, transcript, printed = [], "", ""
        for marker, command in re.findall(r"^(>>>|\.\.\.) (.*)$", path.read_text("utf-8"), re.M):
            commands.append(command)
            done = self.start("--size=80x20", *dash_c(commands))
            transcript += f"{marker} {command}\n"
            if marker == ">>>":
                transcript += done.stdout[len(printed):] + done.stderr + "\n"
            if done.returncode == 0:
                printed = done.stdout
            else:
                commands.pop()
        if os.environ.get("UPDATE"):
            path.write_text(transcript, "utf-8")
        self.maxDiff = None
        self.assertEqual(transcript, path.read_text("utf-8"))


for file in pathlib.Path(__file__).parent.glob("*.txt"):
    setattr(Transcripts, f"test_{file.stem}", lambda self, path=file: self.replay(path))
