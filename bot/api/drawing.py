"""What a bot shows of its thinking, in the game and on the replay page."""

from bot.api.mistakes import Spot, point_of
from bot.api.sight import Sight
from bot.runtime.trace import Color, Layer


class Drawing(Sight):
    """Shapes go in the layer `bot` and last one frame. They cost little when nobody looks."""

    def note(self, text: object, at: Spot | None = None) -> None:
        """Write a line in the log and on the replay page's timeline."""
        at_px = None if at is None else point_of(at, "note")
        self._agent.trace.note("bot", str(text), at_px)

    def draw_line(self, start: Spot, end: Spot, color: Color = Color.WHITE) -> None:
        """Draw a line on the map."""
        ends = point_of(start, "draw_line"), point_of(end, "draw_line")
        if picture := self._agent.trace.picture(Layer.BOT):
            picture.line(*ends, color)

    def draw_circle(self, center: Spot, radius_px: float, color: Color = Color.WHITE) -> None:
        """Draw a circle on the map."""
        center_px = point_of(center, "draw_circle")
        if picture := self._agent.trace.picture(Layer.BOT):
            picture.circle(center_px, int(radius_px), color)

    def draw_box(self, top_left: Spot, bottom_right: Spot, color: Color = Color.WHITE) -> None:
        """Draw a rectangle on the map."""
        corners = point_of(top_left, "draw_box"), point_of(bottom_right, "draw_box")
        if picture := self._agent.trace.picture(Layer.BOT):
            picture.box(*corners, color)

    def draw_text(self, text: object, at: Spot | None = None, color: Color = Color.WHITE) -> None:
        """Write on the map, or with no place in a panel on the screen."""
        at_px = None if at is None else point_of(at, "draw_text")
        if picture := self._agent.trace.picture(Layer.BOT):
            if at_px:
                picture.text(at_px, str(text), color)
            else:
                picture.rows.append(str(text))
