"""Sets the stage for a movie's scripts, and follows them."""

from itertools import islice

from docproc_browser.flash.limits import SCRIPT_RECORDS, FormatError
from docproc_browser.flash.model import ROOT, Definitions, EditText, Script
from docproc_browser.flash.scripts.abc import AbcFile
from docproc_browser.flash.scripts.avm1 import Actions
from docproc_browser.flash.scripts.avm1_actions import PATH_STEP
from docproc_browser.flash.scripts.avm2 import Program
from docproc_browser.flash.scripts.findings import Findings
from docproc_browser.flash.scripts.machine import Entry, Machine
from docproc_browser.flash.scripts.values import MAX_ALTERNATIVES, Function, Kind, Object

_FIRST_CASE_SENSITIVE_VERSION = 7


def follow_scripts(movie: Definitions, findings: Findings, url: str, flash_vars: dict[str, str]) -> None:
    machine = Machine(findings, url, ignore_case=movie.version < _FIRST_CASE_SENSITIVE_VERSION and not movie.abc)
    player = machine.player
    for text in movie.texts.values():
        if isinstance(text, EditText) and (steps := PATH_STEP.findall(text.variable)):
            player.shown_variables[steps[-1].lower()] = text.html
    for name, value in flash_vars.items():
        machine.heap.preset(player.flash_vars if movie.abc else machine.root, machine.key(name), (value,))
        player.assigned(machine.root, name, [value])
    player.instance_names.update(placement.name for timeline in movie.timelines.values() for placement in timeline)
    player.instance_names.discard("")
    try:
        if movie.abc or movie.scripts:
            machine.run(_avm2_entries(movie, machine) + _Clips(movie, machine).entries())
    finally:
        findings.budget.steps -= machine.heap.work
        player.finish()


def _avm2_entries(movie: Definitions, machine: Machine) -> list[Entry]:
    programs = []
    for data in movie.abc:
        abc = AbcFile(data, machine.budget)
        try:
            try:
                abc.read()
            finally:  # the methods before the damage are still of use
                programs.append(Program(abc, machine))
                programs[-1].define()
        except FormatError as error:
            machine.damaged(f"a block of ActionScript 3 is damaged: {error}")
    for program in programs:
        program.link_bases()
    methods = sorted((method for program in programs for method in program.methods), key=lambda method: method[0])
    return [entry for program in programs for entry in program.initializers] + [entry for _, entry in methods]


class _Clips:
    """The timelines of ActionScript 1 and 2, and the named instances that they hold."""

    def __init__(self, movie: Definitions, machine: Machine) -> None:
        self.movie = movie
        self.machine = machine
        self.timelines = {ROOT: machine.root}
        self.parents: dict[int, dict[int, None]] = {}

    def entries(self) -> list[Entry]:
        if not self.movie.scripts:
            return []
        self._place()
        # Sprites are defined before the frames that set up what they use.
        scripts = sorted(dict.fromkeys(self.movie.scripts), key=lambda script: script.timeline != ROOT)
        functions = {script: self._functions(script) for script in scripts}
        for label, labelled in self.movie.labelled_scripts.items():
            self.machine.labelled_frames[label] = [
                functions[script][0] for script in labelled[:8] if script in functions
            ]
        return [(function, function.scope[0], ()) for script in scripts for function in functions[script]]

    def _timeline(self, character: int) -> Object:
        if character not in self.timelines:
            self.timelines[character] = Object(Kind.TIMELINE)
        return self.timelines[character]

    def _instance(self, parent: int, name: str) -> Object:
        instance = self.machine.heap.child(self._timeline(parent), self.machine.key(name))
        instance.name = name
        return instance

    def _place(self) -> None:
        for parent, placements in self.movie.timelines.items():
            for character, name in dict.fromkeys((placement.character, placement.name) for placement in placements):
                self.machine.budget.check_time()
                if character not in self.movie.timelines:
                    continue
                self.parents.setdefault(character, {})[parent] = None
                timeline = self._timeline(character)
                timeline.parent = timeline.parent or self._timeline(parent)
                if name:
                    self._instance(parent, name).prototype = timeline
                    self.machine.heap.preset(timeline, "_name", (name,))

    def _functions(self, script: Script) -> list[Function]:
        self.machine.budget.check_time()
        if script.instance:
            depth, name = script.instance
            holders = [self._instance(script.timeline, name or f"depth {depth}")]
        elif script.timeline in self.movie.buttons:  # its actions belong to the timeline around it
            parents = islice(self.parents.get(script.timeline, [ROOT]), MAX_ALTERNATIVES)
            holders = [self._timeline(parent) for parent in parents]
            if len(holders) > 1:
                self.machine.budget.count_records(SCRIPT_RECORDS * len(holders))
        else:
            holders = [self._timeline(script.timeline)]
        code = Actions(script.code, self.movie.version)
        return [Function(code, (holder,)) for holder in holders]
