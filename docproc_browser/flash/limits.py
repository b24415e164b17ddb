"""What one movie may cost, and what went wrong in reading it."""

from time import thread_time

from docproc_browser.config.sections.flash import FlashSettings

MAX_RECORDS = 1_000_000  # tags, glyphs of static text, names and so on
SCRIPT_RECORDS = 8  # what a script counts as, for the memory that following it takes
MAX_NESTING = 8  # of sprite definitions, and of movies in binary data
MAX_NESTED_MOVIES = 256
MAX_CHARACTERS = 4_000_000  # of text and addresses
MAX_STEPS = 6_000_000  # of scripts
MAX_PROBLEMS = 10


class FormatError(Exception):
    """The bytes are not what the format prescribes. Reading goes on with the next tag."""


class LimitError(Exception):
    """A limit is reached. What has been read so far is the result."""

    def __init__(self, message: str, code: str = "flash_limit") -> None:
        super().__init__(message)
        self.code = code


class Budget:
    """Shared by a movie and those nested in it."""

    def __init__(self, settings: FlashSettings) -> None:
        self.settings = settings
        self.bytes = settings.max_size << 20
        self.records = MAX_RECORDS
        self.steps = MAX_STEPS
        self.movies = MAX_NESTED_MOVIES
        self.problems: list[tuple[str, str]] = []
        self._characters = MAX_CHARACTERS
        self._deadline = thread_time() + settings.timeout

    def check_time(self) -> None:
        if thread_time() > self._deadline:
            raise LimitError(f"reading took more than {self.settings.timeout:g} s (flash.timeout)", "cpu_backstop")

    def count_records(self, count: int) -> None:
        self.records -= count
        if self.records < 0:
            raise LimitError(f"more than {MAX_RECORDS:,} tags and records")
        self.check_time()

    def keep(self, characters: int) -> None:
        self._characters -= characters
        if self._characters < 0:
            raise LimitError(f"more than {MAX_CHARACTERS:,} characters of text and addresses")

    def damaged(self, message: str) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(("flash_damaged", message))

    def cut_off(self, what: str) -> None:
        if self.bytes:  # or else the size limit did it, and has been reported
            self.damaged(f"{what} is cut off")

    def limited(self, message: str, code: str = "flash_limit") -> None:
        if (code, message) not in self.problems:
            self.problems.append((code, message))
