// The key: every mark on the page, the keyboard, and the drawing of each type that is in this game.

function showKey(game) {
  const terms = (pairs) => element("dl", {}, pairs.map(([term, meaning]) => [element("dt", {}, term), element("dd", {}, meaning)]));
  const colored = (color, word) => [swatch(color), word];
  const types = (side) => [...new Set(Object.values(game.lives).filter((life) => life[1] === side).map(([type]) => type))].sort((a, b) => a - b);
  const icons = (side) =>
    element("div.icons", {}, types(side).map((type) => element("span", {}, iconElement(game.types[type].key, game.colors.sides[side]), ` ${game.types[type].name}`)));
  refill(byId("key"), [types(OURS), types(THEIRS), game.outlook.kind], () => [
    element("h3", {}, "On the map"),
    terms([
      [colored(game.colors.sides[OURS], "blue"), game.names[0]],
      [colored(game.colors.sides[THEIRS], "red"), `${game.names[1]}, in sight`],
      [colored(TRUTH_COLOR, "amber"), "really there, but unseen"],
      [colored(game.colors.sides[OTHER], "grey"), "neutral; minerals are cyan, geysers green"],
      [colored(MARKS.shields, "upper bar"), "shields"],
      [colored(MARKS.hp, "lower bar"), "hit points: green, yellow, then red"],
      ["white edge", "it flies"],
      ["pale blue edge", "in stasis, lockdown or maelstrom"],
      ["faint", "cloaked, burrowed or a hallucination"],
      ["dashed", "an unfinished building"],
      ["cross", "a unit has just died there"],
      ["white dot", "a shot; a pale square is a storm, a pale disc another spell"],
      ["ground", "lighter is higher, and black cannot be walked"],
    ]),
    element("h3", {}, "Along the scrubber"),
    terms([
      ["chart", `${game.outlook.title}. ${game.outlook.meaning}`],
      ["number", "a moment that decided the game"],
      ["diamond", "a battle: green if won, red if lost, grey if even"],
      [colored("var(--note)", "tick"), "a stall, a blocked step or an error"],
    ]),
    element("h3", {}, "Layers"),
    terms([...LAYERS].map(([name, { meaning }]) => [name, meaning])),
    element("h3", {}, "Keys"),
    terms([
      ["Space", "play or pause"],
      ["← →", "one frame, or ten seconds with Shift"],
      ["Home, End", "the start and the end"],
      ["1 2 3", "the deciding moments"],
      ["+ − 0", "zoom in, zoom out, the whole map"],
      ["F, Escape", "follow the chosen unit, and let it go"],
      ["Enter", "press the button or switch that Tab has reached"],
    ]),
    [OURS, THEIRS].map((side) => [element("h3", {}, game.names[side]), icons(side)]),
  ]);
}
