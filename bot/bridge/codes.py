"""The ids that the client protocol uses."""

from enum import IntEnum


class Do(IntEnum):
    """Unit commands."""

    ATTACK_MOVE = 0
    ATTACK_UNIT = 1
    BUILD = 2
    BUILD_ADDON = 3
    TRAIN = 4
    MORPH = 5
    RESEARCH = 6
    UPGRADE = 7
    SET_RALLY_POSITION = 8
    SET_RALLY_UNIT = 9
    MOVE = 10
    PATROL = 11
    HOLD_POSITION = 12
    STOP = 13
    FOLLOW = 14
    GATHER = 15
    RETURN_CARGO = 16
    REPAIR = 17
    BURROW = 18
    UNBURROW = 19
    CLOAK = 20
    DECLOAK = 21
    SIEGE = 22
    UNSIEGE = 23
    LIFT = 24
    LAND = 25
    LOAD = 26
    UNLOAD = 27
    UNLOAD_ALL = 28
    UNLOAD_ALL_POSITION = 29
    RIGHT_CLICK_POSITION = 30
    RIGHT_CLICK_UNIT = 31
    HALT_CONSTRUCTION = 32
    CANCEL_CONSTRUCTION = 33
    CANCEL_ADDON = 34
    CANCEL_TRAIN = 35
    CANCEL_TRAIN_SLOT = 36
    CANCEL_MORPH = 37
    CANCEL_RESEARCH = 38
    CANCEL_UPGRADE = 39
    USE_TECH = 40
    USE_TECH_POSITION = 41
    USE_TECH_UNIT = 42
    PLACE_COP = 43
    NONE = 44
    UNKNOWN = 45


class GameCommand(IntEnum):
    """Commands to the game itself."""

    NONE = 0
    SET_SCREEN_POSITION = 1
    PING_MINIMAP = 2
    ENABLE_FLAG = 3
    PRINTF = 4
    SEND_TEXT = 5
    PAUSE_GAME = 6
    RESUME_GAME = 7
    LEAVE_GAME = 8
    RESTART_GAME = 9
    SET_LOCAL_SPEED = 10
    SET_LAT_COM = 11
    SET_GUI = 12
    SET_FRAME_SKIP = 13
    SET_MAP = 14
    SET_ALLIES = 15
    SET_VISION = 16
    SET_COMMAND_OPTIMIZER_LEVEL = 17
    SET_REVEAL_ALL = 18


class EventType(IntEnum):
    """What an event reports."""

    MATCH_START = 0
    MATCH_END = 1
    MATCH_FRAME = 2
    MENU_FRAME = 3
    SEND_TEXT = 4
    RECEIVE_TEXT = 5
    PLAYER_LEFT = 6
    NUKE_DETECT = 7
    UNIT_DISCOVER = 8
    UNIT_EVADE = 9
    UNIT_SHOW = 10
    UNIT_HIDE = 11
    UNIT_CREATE = 12
    UNIT_DESTROY = 13
    UNIT_MORPH = 14
    UNIT_RENEGADE = 15
    SAVE_GAME = 16
    UNIT_COMPLETE = 17
    NONE = 18


class ShapeType(IntEnum):
    """Shapes that the server can draw."""

    NONE = 0
    TEXT = 1
    BOX = 2
    TRIANGLE = 3
    CIRCLE = 4
    ELLIPSE = 5
    DOT = 6
    LINE = 7


class Coordinates(IntEnum):
    """What a shape's position is relative to."""

    NONE = 0
    SCREEN = 1
    MAP = 2
    MOUSE = 3


class Flag(IntEnum):
    """Privileges that a client can ask for on frame 0."""

    COMPLETE_MAP_INFORMATION = 0
    USER_INPUT = 1
