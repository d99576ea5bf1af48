"""Where `getFile` says that a file is.

Telegram's own server gives a relative path, and serves it under `/file/`. A self-hosted one answers
404 there. With `--local` it gives an absolute path on its own disk, which the bot may share.
"""

from dataclasses import dataclass
from pathlib import Path

from tgbot.playground.telegram.model import File


@dataclass(frozen=True, slots=True)
class FileStore:
    served: bool = True
    local: bool = False
    shared_folder: Path | None = None

    def path_of(self, file: File) -> str:
        if self.local and self.shared_folder:
            path = self.shared_folder / file.id
            path.write_bytes(file.content)
            return str(path)
        relative = f"{file.kind}s/{file.id}"
        return f"/var/lib/telegram-bot-api/{relative}" if self.local else relative
