"""Reads conversations as text: ShareGPT's from and value, or chat messages' role and content."""

import json
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.tables import Row, Table
from tensor_cast.workload.trace_selection import MODEL_COLUMNS
from tensor_cast.workload.trace_sessions import NEW_TOKENS, TEXT_NOTE, text_tokens

CONVERSATION_COLUMNS = ("conversations", "conversation", "messages")
_OF_PROMPTS = ("human", "user", "system", "developer", "tool", "function", "observation", "function_response")
_OF_REPLIES = ("gpt", "assistant", "chatgpt", "bard", "bing", "model", "bot", "function_call")
_TEXT_KEYS = ("value", "content", "reasoning_content", "tool_calls", "function_call")
_MEDIA = ("image", "audio", "video", "file", "document")


class Conversations:
    """A conversation is a session, and each reply in it is a request."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.answered = self.unanswered = self.media = 0

    def turns(self, table: Table, clocks: Collection[str]) -> Table:
        """A conversation's own time, if it has one, is that of its first turn."""
        column = next(name for name in CONVERSATION_COLUMNS if name in table.columns)
        own_clocks = [name for name in table.columns if name in clocks]
        models = [name for name in table.columns if name in MODEL_COLUMNS]

        def rows() -> Iterator[Row]:
            for number, row in enumerate(table.rows):
                session = {"session_id": number} | {name: row.cells.get(name) for name in models}
                start = {name: row.cells.get(name) for name in own_clocks}
                for prompt, reply in self._exchanges(row, column):
                    lengths = {NEW_TOKENS: text_tokens(prompt), "output_len": text_tokens(reply)}
                    yield Row(session | start | lengths, row.place, row.notation)
                    start = {}
            if self.unanswered and not self.answered:
                raise InputError(
                    f"{self.source}: no conversation ends in a reply, so these look like prompts alone; "
                    "end each with its reply, or give each row an input_len and an output_len"
                )

        return Table(["session_id", NEW_TOKENS, "output_len", *models, *own_clocks], rows())

    def notes(self) -> Iterator[str]:
        yield TEXT_NOTE
        if self.unanswered:
            yield f"A last prompt without a reply is left out, in {self.unanswered:,} of the conversations"
        if self.media:
            yield f"Images, sounds and files count as no tokens, and the messages have {self.media:,}"

    def _exchanges(self, row: Row, column: str) -> Iterator[tuple[str, str]]:
        """What each prompt adds, and its reply. A reply that comes before any prompt is context."""
        messages = row.cells.get(column)
        if not isinstance(messages, list) or not all(isinstance(each, Mapping) for each in messages):
            raise row.error(
                column, "expected a list of messages, each with from and value, or role and content"
            )
        prompt, reply, is_asked = (
            self._text(row.cells.get("system")) + self._text(row.cells.get("tools")),
            "",
            False,
        )
        for message in messages:
            role = str(message.get("from", message.get("role"))).strip().lower()
            if role not in _OF_PROMPTS + _OF_REPLIES:
                raise row.error(column, f"a message is from {role!r:.40}; rename that to user or assistant")
            if not message.keys() & _TEXT_KEYS:
                raise row.error(column, f"a message from {role} has neither a value nor a content")
            text = "".join(self._text(message.get(key)) for key in _TEXT_KEYS)
            if role in _OF_REPLIES and is_asked:
                reply += text
                continue
            if reply:
                yield prompt, reply
                prompt, reply = "", ""
            prompt += text
            is_asked |= role in _OF_PROMPTS and role not in ("system", "developer")
        if reply:
            self.answered += 1
            yield prompt, reply
        else:
            self.unanswered += 1

    def _text(self, content: Any) -> str:
        """A tool's call or result counts as its JSON."""
        if content is None or isinstance(content, str):
            return content or ""
        if isinstance(content, list):
            return "".join(map(self._text, content))
        if isinstance(content, Mapping):
            if any(word in str(content.get("type")) for word in _MEDIA):
                self.media += 1
                return ""
            for key in ("text", "thinking", "content"):
                if key in content:
                    return self._text(content[key])
        return json.dumps(content, ensure_ascii=False, default=str)
