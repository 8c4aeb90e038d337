"""The system's file dialogs. Each runs as a program of its own, so the game's window stays alive."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

from game.host.desktop.system import program_environment

# The scripts take the suggested path from the environment, so a file's name is never read as code.
_SUGGESTION = "CROWNHEAD_SUGGESTED_PATH"

_POWERSHELL = f"""
Add-Type -AssemblyName System.Windows.Forms
[Console]::OutputEncoding = New-Object System.Text.UTF8Encoding $false
if ($env:{_SUGGESTION}) {{
    $dialog = New-Object System.Windows.Forms.SaveFileDialog
    $dialog.OverwritePrompt = $false
    $dialog.InitialDirectory = Split-Path $env:{_SUGGESTION}
    $dialog.FileName = Split-Path $env:{_SUGGESTION} -Leaf
}} else {{
    $dialog = New-Object System.Windows.Forms.OpenFileDialog
}}
if ($dialog.ShowDialog() -eq 'OK') {{ $dialog.FileName }}
"""

_APPLESCRIPT = """
on run arguments
    activate
    if arguments is {} then return POSIX path of (choose file)
    return POSIX path of (choose file name default name (item 1 of arguments))
end run
"""

_TKINTER = f"""
import os, sys, tkinter.filedialog as dialogs, tkinter
tkinter.Tk().withdraw()
folder, name = os.path.split(os.environ["{_SUGGESTION}"])
if name:
    path = dialogs.asksaveasfilename(initialdir=folder, initialfile=name, confirmoverwrite=False)
else:
    path = dialogs.askopenfilename()
sys.stdout.buffer.write(os.fsencode(path or ""))
"""


def _command(save_as: Path | None) -> list[str] | None:
    if shutil.which("powershell") and os.name == "nt":
        return ["powershell", "-NoProfile", "-STA", "-Command", _POWERSHELL]
    if shutil.which("osascript"):
        return ["osascript", "-e", _APPLESCRIPT, *(["--", save_as.name] if save_as else [])]
    if shutil.which("zenity"):
        return ["zenity", "--file-selection", *(["--save", f"--filename={save_as}"] if save_as else [])]
    if shutil.which("kdialog"):
        return ["kdialog", *(["--getsavefilename", str(save_as)] if save_as else ["--getopenfilename"])]
    if not getattr(sys, "frozen", False) and importlib.util.find_spec("_tkinter"):
        return [sys.executable, "-I", "-c", _TKINTER]
    return None


class NoDialogError(Exception):
    """This system has no file dialog that works."""


class FileDialog:
    """Asks for a file to open or, given a suggestion, for where to save one."""

    def __init__(self, save_as: Path | None = None) -> None:
        command = _command(save_as)
        if command is None:
            raise NoDialogError
        try:
            self._program = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=program_environment() | {_SUGGESTION: str(save_as or "")},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise NoDialogError from error

    @property
    def is_open(self) -> bool:
        return self._program.poll() is None

    def choice(self) -> Path | None:
        """The answer of a dialog that has closed; None if the player cancelled."""
        answer = os.fsdecode(self._program.communicate()[0]).rstrip("\r\n")
        if self._program.returncode not in (0, 1):  # they all report a cancel as 0 or 1
            raise NoDialogError
        return Path(answer) if answer else None

    def close(self) -> None:
        self._program.terminate()
        self._program.communicate()
