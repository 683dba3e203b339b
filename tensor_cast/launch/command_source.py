"""The text that a user gives as a command, and the files that it refers to."""

import json
import os
import re
from pathlib import Path
from typing import Any

from tensor_cast.catalog import Catalog
from tensor_cast.engines.server_table import server_tables
from tensor_cast.errors import InputError
from tensor_cast.files.text import MIB, read_text
from tensor_cast.launch.expansion import ARGUMENTS, CALLERS_ARGUMENTS, Variables
from tensor_cast.launch.manifests import Manifests, is_manifest
from tensor_cast.launch.services import is_dockerfile, is_systemd_unit, servers_of_dockerfile, servers_of_unit
from tensor_cast.launch.shell import Alternatives, FileReader, Shell
from tensor_cast.launch.unsettled import is_settled

MAX_COMMAND_BYTES = MIB
_STATED = re.compile(r'([\w/]+)=("(?:\\.|[^"\\])*"|\S+)')


class Source:
    """A line, or a file that holds a script, manifests or a start-up log."""

    def __init__(self, given: str | os.PathLike[str]) -> None:
        text = os.fspath(given)
        self.is_file = Catalog.current.exists(text)
        self.name = text if self.is_file else "the command"
        self.text = re.sub(r"\r\n?", "\n", read_text(text) if self.is_file else text)
        self.read_file: FileReader = self._file_beside
        """Returns the text of a file that the command refers to, or None."""

    def containers(self) -> list[Alternatives]:
        """Return what each container may start. A script counts as one container."""
        if len(self.text) > MAX_COMMAND_BYTES:
            raise InputError(f"a command has at most {MAX_COMMAND_BYTES:,} characters")
        if self.name.endswith((".yaml", ".yml", ".json")) or is_manifest(self.text):
            manifests = Manifests(self.text, self.name, self._file_beside)
            self.read_file = manifests.file
            found = manifests.containers()
        elif is_dockerfile(self.text):
            found = [servers_of_dockerfile(self.text, self.name, self._file_beside)]
        elif is_systemd_unit(self.text):
            found = [servers_of_unit(self.text, self.name, self._file_beside)]
        else:
            variables = Variables({ARGUMENTS: (CALLERS_ARGUMENTS,)})
            found = [Shell(self.name, self._file_beside).servers_of_script(self.text, variables)]
        if not any(found):
            what = self.name if self.is_file else f"{self.text!r:.60} is no file, and"
            *others, last = (table.programs[0] for table in server_tables().values())
            raise InputError(
                f"{what} holds no {', '.join(others)} or {last} command; if a script inside an image starts "
                "the server, its start-up log will do in its place"
            )
        return found

    @property
    def stated(self) -> dict[str, Any]:
        """The fields in tcast's own comments, which say what the commands cannot."""
        lines = re.findall(r"^[ \t]*# tcast:(.*)", self.text, re.MULTILINE)
        try:
            return {name: json.loads(value) for name, value in _STATED.findall(" ".join(lines))}
        except ValueError:
            raise InputError(
                f'{self.name}: a "# tcast:" comment takes name=value, with text in double quotes'
            ) from None

    def _file_beside(self, path: str) -> str | None:
        """A path may be the container's, so the file is also looked for by its name alone."""
        folder = Path(self.name).parent if self.is_file else Path()
        if not self.is_file and Path(path).name == ".env":
            return None
        for place in (folder / path, folder / Path(path).name):
            if is_settled(str(place)) and Catalog.current.exists(place) and place.is_file():
                return read_text(place, MAX_COMMAND_BYTES)
        return None
