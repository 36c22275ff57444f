"""NeuralMind's plugin for Hermes: it hands Hermes's events to `neuralmind _hook`.

Written by `neuralmind install-hermes-plugin`, which replaces this file. A call that
fails or runs out of time is left out, and the turn goes ahead.
"""

from __future__ import annotations

import functools
import json
import logging
import math
import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

Json = dict[str, object]

DEFAULT_TIMEOUT = 8.0
EDIT_TOOLS = ("write_file", "patch")
ACTIONS = {"read_file": "compress-read", "terminal": "compress-bash", "search_files": "cap-search"}
# No person writes to these platforms, so their sessions are neither answered nor recorded.
UNATTENDED_PLATFORMS = ("cron", "subagent")

unattended_sessions: set[str] = set()


class Context(Protocol):
    """The part of Hermes's plugin context that this plugin uses."""

    def register_hook(self, name: str, callback: Callable[..., object]) -> None: ...


def register(ctx: Context) -> None:
    for callback in (pre_llm_call, post_llm_call, post_tool_call, subagent_start, on_session_finalize):
        ctx.register_hook(callback.__name__, callback)


def pre_llm_call(
    session_id: str = "",
    user_message: object = "",
    is_first_turn: bool = False,
    platform: str = "",
    parent_session_id: str = "",
    **_: object,
) -> dict[str, str] | None:
    if parent_session_id or platform in UNATTENDED_PLATFORMS:
        unattended_sessions.add(session_id)
    blocks = [run("session-start", session_id, {"source": "startup"})] if is_first_turn else []
    if prompt := text_of(user_message):
        blocks.append(run("prompt-submit", session_id, {"prompt": prompt}))
    context = "\n\n".join(filter(None, blocks))
    return {"context": context} if context else None


def post_llm_call(session_id: str = "", assistant_response: object = "", **_: object) -> None:
    run("stop", session_id, {"last_assistant_message": text_of(assistant_response)})


def post_tool_call(
    tool_name: str = "", args: object = None, result: object = None, session_id: str = "", status: str = "", **_: object
) -> None:
    arguments, response = as_object(args), as_object(result)
    succeeded = status in ("ok", "", None) and not response.get("error")
    if isinstance(path := arguments.get("path"), str):
        arguments = {**arguments, "path": absolute(path)}
    if tool_name in EDIT_TOOLS and succeeded:
        written = arguments.get("content") or arguments.get("new_string") or ""
        for edited in edited_files(arguments, response):
            run("edit-activity", session_id, {"tool_input": {"file_path": edited, "new_string": written}})
    elif tool_name in ACTIONS and (succeeded or "exit_code" in response):
        payload: Json = {"tool_name": tool_name, "tool_input": arguments, "tool_response": response}
        run(ACTIONS[tool_name], session_id, payload)


def subagent_start(child_session_id: str = "", **_: object) -> None:
    if child_session_id:
        unattended_sessions.add(child_session_id)


def on_session_finalize(session_id: str = "", **_: object) -> None:
    if session_id:
        run("session-end", session_id, {})
        unattended_sessions.discard(session_id)


def edited_files(arguments: Json, response: Json) -> list[str]:
    """Returns the files that an edit left in place; Hermes also lists those that it deleted or moved away."""
    reported = response.get("files_modified")
    paths = reported if isinstance(reported, list) and reported else [arguments.get("path")]
    return [absolute(path) for path in paths if isinstance(path, str) and os.path.isfile(absolute(path))]


def text_of(message: object) -> str:
    """Returns the text of a message, which may be a list of parts."""
    if isinstance(message, list):
        return "\n".join(filter(None, map(text_of, message)))
    if isinstance(message, dict):
        return text_of(message.get("text"))
    return message if isinstance(message, str) else ""


def as_object(value: object) -> Json:
    """Returns a mapping, or the JSON object that a string starts with. Hermes may add hints after it."""
    if isinstance(value, str):
        try:
            value = json.JSONDecoder().raw_decode(value.lstrip())[0]
        except ValueError:
            return {}
    return value if isinstance(value, dict) else {}


def working_directory() -> str:
    return os.path.expanduser(os.environ.get("TERMINAL_CWD") or os.curdir)


def absolute(path: str) -> str:
    return os.path.abspath(os.path.join(working_directory(), os.path.expanduser(path)))


def setting(name: str) -> str:
    try:
        return text_of(as_object(Path(__file__).with_name("config.json").read_text("utf-8-sig")).get(name))
    except (OSError, ValueError):
        return ""


def project() -> str | None:
    """Returns the first candidate that is in a built project."""
    for candidate in filter(None, (os.environ.get("NEURALMIND_PROJECT"), setting("project"), os.curdir)):
        folder = Path(absolute(candidate))
        if any(os.path.exists(above / ".neuralmind" / "manifest.json") for above in (folder, *folder.parents)):
            return str(folder)
    return None


def program() -> str:
    """Finds neuralmind. Relative entries of PATH are ignored, so that a repository cannot supply its own."""
    path = os.pathsep.join(filter(os.path.isabs, os.get_exec_path()))
    if found := shutil.which(setting("command"), path=path) or shutil.which("neuralmind", path=path):
        return found
    raise FileNotFoundError("it is neither where it was installed from nor on PATH")


def timeout() -> float:
    try:
        seconds = float(os.environ.get("NEURALMIND_HERMES_TIMEOUT", ""))
    except ValueError:
        return DEFAULT_TIMEOUT
    return seconds if 0 < seconds < math.inf else DEFAULT_TIMEOUT


def run(action: str, session_id: str, payload: Json) -> str:
    """Runs a hook action, and returns the context that it gives."""
    if session_id in unattended_sessions or (cwd := project()) is None:
        return ""
    try:
        reply = subprocess.run(
            [program(), "_hook", action, "--agent", "hermes"],
            input=json.dumps({"cwd": cwd, "session_id": session_id, **payload}, default=str),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout(),
            check=True,
        ).stdout
    except subprocess.TimeoutExpired:
        warn_once("neuralmind took too long, so its context was left out; raise NEURALMIND_HERMES_TIMEOUT")
    except subprocess.CalledProcessError as error:
        warn_once(f'neuralmind exited with {error.returncode}; run "neuralmind install-hermes-plugin" again')
    except OSError as error:
        warn_once(f'cannot start neuralmind: {error}; run "neuralmind install-hermes-plugin" again')
    else:
        return text_of(as_object(as_object(reply).get("hookSpecificOutput")).get("additionalContext"))
    return ""


@functools.cache
def warn_once(message: str) -> None:
    logging.getLogger(__name__).warning(message)
