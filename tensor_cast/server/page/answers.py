"""What a worker does for the page. One reply has a report with its downloads, so they cannot differ."""

import base64
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ValidationError

from tensor_cast.api import load_command
from tensor_cast.errors import InputError, TracerLostError, UnusedFieldError
from tensor_cast.files.records import Record
from tensor_cast.fleets.fleet_reading import read_forecast
from tensor_cast.launch.secrets import may_hold_secret
from tensor_cast.models import built_in_models
from tensor_cast.report.page import fragment
from tensor_cast.report.record_formats import to_csv
from tensor_cast.server.command_lines import command_lines
from tensor_cast.server.page.controls import as_typed
from tensor_cast.server.page.form_questions import Question, in_the_form, question_of
from tensor_cast.server.page.screens import screens, values_of_fleet
from tensor_cast.server.page.sources import inherit
from tensor_cast.server.page.typed_form import TypedForm
from tensor_cast.server.page.wording import as_sentence, remedy_label, worded_report
from tensor_cast.server.running import run_command, without_folder, workbook_of, write_files

_WITHHELD = "(left out of the link)"


class FormState(BaseModel):
    screen: str
    values: dict[str, str]
    files: dict[str, str] = {}
    leftovers: dict[str, list[str]] = {}
    """For each source of values, the controls that were filled in before it was."""
    is_asked: bool = True
    """Otherwise the form is only checked."""


def answer(body: Mapping[str, Any]) -> Record:
    """Return the form's errors and notes, with its answer if it is asked for and nothing is wrong."""
    try:
        state = FormState(**body)
        screen = screens()[state.screen]
    except (ValidationError, KeyError):
        raise InputError("this is not what the page sends; reload it") from None
    lost, line = _missing_uploads(state), state.values.get("from_command", "")
    if line == _WITHHELD:
        lost.append(
            InputError("a link does not hold a launch line with a key; paste it again", "from_command")
        )
    write_files(state.files)
    form = TypedForm(screen, state.values)
    dropped, conflicts = inherit(form, state.leftovers)
    errors, shown = [*lost, *form.errors], None
    while True:
        question = question_of(form)
        errors += question.errors
        try:
            write_files(question.body.get("files", {}))
            if state.is_asked and not errors:
                shown = _shown(form, question, state.files, conflicts)
            else:
                _check(form, question)
        except TracerLostError:
            raise
        except InputError as error:
            if _drop_unused_examples(form, error.errors):
                continue
            errors += [_placed(form, each) for each in error.errors]
        reply = {"errors": _each_once(form, errors), "notes": form.notes, "dropped": dropped, "answer": shown}
        return reply | {"line_in_link": _WITHHELD if may_hold_secret(line) else line}


def fleet_file(body: Mapping[str, Any]) -> Record:
    """Return the values of the fleet's form for an uploaded file, with its warnings."""
    write_files(files := body.get("files") or {})
    forecast = read_forecast(next(iter(files), ""))
    return {"values": values_of_fleet(forecast.to_mapping()), "warnings": forecast.warnings}


JOBS: dict[str, Callable[[Mapping[str, Any]], Record]] = {"answer": answer, "fleet-file": fleet_file}


def _missing_uploads(state: FormState) -> list[InputError]:
    screen = screens()[state.screen]
    return [
        InputError(f"a link does not hold {name}; upload it again, or remove it", path)
        for path, name in state.values.items()
        if (control := screen.control(path)) and control.widget == "file" and name and name not in state.files
    ]


def _check(form: TypedForm, question: Question) -> None:
    """Raise what is wrong with a question, as far as that shows without answering it."""
    if form.screen.command == "fleet":
        read_forecast(question.body["source"])
        return
    keywords = {name: value for name, value in question.body.items() if name != "files"}
    request = load_command(form.screen.command).request(**keywords)
    if "from_command" in keywords:
        request.fields_over_command()
    elif "model" not in form.texts:
        raise InputError("choose a model", "model")


def _drop_unused_examples(form: TypedForm, errors: Iterable[InputError]) -> bool:
    """A value of the screen's own example is no wish of the user's, so it is not worth an error."""
    unused = [
        error
        for error in errors
        if isinstance(error, UnusedFieldError)
        and error.field in form.texts
        and form.texts[error.field] == form.screen.example.get(error.field)
    ]
    for error in unused:
        form.drop(error.field)
        form.notes[error.field] = {"text": as_sentence(form.screen, f"This is not used: {error.reason}")}
    return bool(unused)


def _shown(form: TypedForm, question: Question, uploads: Mapping[str, str], conflicts: list[str]) -> Record:
    name, body = form.screen.command, question.body
    if "from_command" not in body and name != "fleet":
        _check(form, question)
    found, _ = run_command(name, body)
    assert found.report, "the command of a screen gives a report"
    report = found.report()
    warnings = [*([] if question.sections else conflicts), *report.warnings]
    report = report._replace(sections=[*question.sections, *report.sections], warnings=warnings)
    command_line = command_lines(name, body | {"files": {**uploads, **body.get("files", {})}})
    downloads = {}
    if found.records:
        workbook = workbook_of(name, replace(found, report=lambda: report), command_line)
        downloads["xlsx"] = base64.b64encode(workbook).decode()
        table = "".join(to_csv(found.records, for_excel=True))
        downloads["csv"] = base64.b64encode(table.encode(errors="replace")).decode()
    return {
        "html": fragment(worded_report(form.screen, report), ""),
        "command": command_line,
        "downloads": downloads,
        "remedies": list(_remedies(form, report.remedies)),
    }


def _remedies(form: TypedForm, options: Iterable[Mapping[str, Any]]) -> Iterator[Record]:
    """Yield a button for each set of changes that the form can make. It cannot clear what a source gives."""
    for option in options:
        changes = {in_the_form(form, field): value for field, value in option.items()}
        changes = {path: value for path, value in changes.items() if value is not None or path in form.texts}
        is_held = any(value is None and "value" in form.notes.get(path, {}) for path, value in option.items())
        if changes and not is_held and all(map(form.screen.control, changes)):
            typed = {path: as_typed(value) for path, value in changes.items()}
            yield {"label": remedy_label(form.screen, changes), "changes": typed}


def _placed(form: TypedForm, error: InputError) -> InputError:
    """Return a command's error with the path of its control as its field."""
    if error.field == "from_command" and "`model`" in str(error):
        error.field = "model"
    elif error.field:
        error.field = in_the_form(form, error.field)
    return error


def _each_once(form: TypedForm, errors: Iterable[InputError]) -> list[Record]:
    """Return the first error of each control, with the changes that would mend it."""
    found: dict[str, Record] = {}
    for error in errors:
        path = error.field or ""
        control, remedies = form.screen.control(path), []
        if path in form.texts and (control is None or isinstance(error, UnusedFieldError)):
            remedies = [{"label": "Clear it", "changes": {path: ""}}]
        elif path in form.texts and control and control.widget == "model":
            near = [] if path in form.values else built_in_models.nearest(form.texts[path])
            remedies = [{"label": f"Use {name}", "changes": {path: name}} for name in near]
        message = as_sentence(form.screen, without_folder(str(error)))
        found.setdefault(
            path if control else message, {"path": path, "message": message, "remedies": remedies}
        )
    return list(found.values())
