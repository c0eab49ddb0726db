"""The bot's whole state at a frame. It is a pickle, so loading one runs code: never share them."""

import pickle
import struct
from pathlib import Path

from bot.agent import Agent
from bot.replay.recording import Recording
from bot.runtime.errors import InputError

SIGNATURE = b"PRAETOR STATE 1\n"
_POSITION = struct.Struct("<II")  # the recording's fingerprint, and the next frame to play


def save_state(path: Path, recording: Recording, agent: Agent, next_frame: int) -> None:
    content = SIGNATURE + _POSITION.pack(recording.fingerprint, next_frame) + pickle.dumps(agent)
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def load_state(path: Path, recording: Recording) -> tuple[Agent, int]:
    """The agent, and the next frame that it is to play."""
    try:
        with path.open("rb") as file:
            if file.read(len(SIGNATURE)) != SIGNATURE:
                raise InputError(f"{path} is not a state saved by this release of `praetor rerun`")
            fingerprint, next_frame = _POSITION.unpack(file.read(_POSITION.size))
            if fingerprint != recording.fingerprint:
                raise InputError(f"{path} was saved from another game than {recording.path}")
            return pickle.load(file), next_frame
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (pickle.UnpicklingError, struct.error, EOFError, AttributeError, ImportError) as error:
        raise InputError(f"{path} is cut off, or was saved by other code: {error}") from None
