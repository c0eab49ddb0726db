// The layers: what each means, its key, and its panel. A key's colours are those of `Color` in runtime/trace.py.

const COLOR = { red: 111, blue: 165, teal: 159, orange: 156, yellow: 135, green: 117, cyan: 128, grey: 74 };
const RECENT_ORDERS = 3;

/** `empty` says why there is nothing to see. The panels stand in this order. */
const LAYERS = new Map(Object.entries({
  bot: { meaning: "What a user's bot draws", isOn: true, empty: "The bot draws nothing on this frame." },
  search: {
    meaning: "The plans that the tactics boss weighed. A gain is in minerals plus gas, over what its script would do.",
    key: [["green", "in force"], ["yellow", "gains"], ["grey", "loses"]],
    empty: "The search weighs nothing now: there is no army or only one plan, or the boss is scripted.",
  },
  fights: {
    meaning: "What the simulator expects each side to lose, in minerals plus gas, if a squad fights now",
    isOn: true,
    key: [["green", "it fights"], ["red", "it flees"]],
    empty: "No squad is in contact with the enemy.",
  },
  squads: {
    meaning: "Each squad with its order and size, and the tactics boss's latest orders with their reasons",
    isOn: true,
    key: [["cyan", "a squad's spread"], ["teal", "its way"]],
    empty: "There is no squad now.",
  },
  plans: { meaning: "The strategy, and what it means to make next", isOn: true, empty: "Nothing is planned." },
  timing: { meaning: "What this frame took, by stage", empty: "The bot did not play this frame." },
  truth: { meaning: "Enemy units that the bot could not see, from the game's replay", isOn: true, key: [[TRUTH_COLOR, "really there, and unseen"]] },
  memory: {
    meaning: "Where the bot remembers enemies that are out of sight, and what it has inferred",
    key: [["grey", "last seen here"]],
    empty: "No enemy is remembered.",
  },
  actions: {
    meaning: "The action that holds each of our units, or a worker's job. Zoom in to see them.",
    isOn: true,
    key: [["#bfe0ff", "action or job"], [MARKS.aim, "line to its target"]],
  },
  buildings: {
    meaning: "Where buildings are to go",
    isOn: true,
    key: [["yellow", "planned"], ["green", "begun"]],
    empty: "No building is planned.",
  },
  threat: { meaning: "Where known enemies can hit ground units", key: [["#ff3020", "redder is more damage"]], empty: "No known enemy threatens the ground." },
  distance: { meaning: "The walking distance to one squad's goal", key: [["#ffd040", "brighter is farther"]], empty: "No squad walks by a distance map now." },
  terrain: {
    meaning: "The map as the bot divides it",
    key: [["grey", "area"], ["orange", "choke"], ["red", "blocked choke"], ["teal", "base"]],
    empty: "The recording holds no analysis of the map.",
  },
  fog: { meaning: "What the bot could see", isOn: true, key: [["#05070a", "dark is out of sight"], [MARKS.creep, "creep"]] },
}));

class LayerPanels {
  constructor(game, chosen, onChange) {
    Object.assign(this, { game, chosen, panels: new Map() });
    for (const [name, { meaning, key = [] }] of LAYERS) {
      byId("layers").append(switchFor(name, name, meaning, chosen, onChange));
      const keys = key.map(([color, text]) => element("span", {}, swatch(game.colors.shapes[COLOR[color]] ?? color), text));
      const body = element("div");
      const section = element("section", { "data-layer": name }, element("h3", { title: meaning }, name), element("div.keys", {}, keys), body);
      this.panels.set(name, { section, body });
      byId("panels").append(section);
    }
  }

  /** The layers that a page opens with. A user's drawing is on only if there is one. */
  static first(game) {
    return [...LAYERS].filter(([name, layer]) => layer.isOn && (name !== "bot" || game.drawn.includes(name))).map(([name]) => name);
  }

  /** Brings a layer's panel into view when it is next shown. */
  attend(name) {
    this.attended = name;
  }

  show(scene) {
    for (const box of byId("layers").querySelectorAll("input")) box.checked = this.chosen.has(box.name);
    for (const [name, { section, body }] of this.panels) {
      section.hidden = !this.chosen.has(name);
      if (section.hidden) continue;
      const content = this.content(name, scene);
      refill(body, content, () => panelBody(content));
      if (name === this.attended) reveal(byId("panels"), section);
    }
    this.attended = null;
  }

  /** A panel's `rows` under `heads`, its `notes`, or why it is `empty`. */
  content(name, scene) {
    const { game } = this;
    if (name === "truth") return game.truth ? {} : { empty: game.hasFog ? "No replay (.rep) of this game was read, so the truth is not known." : "A replay has no fog: all is shown." };
    if (name === "fog") return game.hasFog ? {} : { empty: "A replay has no fog." };
    if (name === "actions") return [...scene.units.values()].some((unit) => unit.side === OURS && game.job(unit, scene)) ? {} : { empty: "No unit has an action or a job." };
    const { rows = [], heads, shapes = [], peak } = (name === "timing" ? timingPicture(game, scene) : scene.pictures.get(name)) ?? {};
    if (!(rows.length || shapes.length || peak)) {
      const never = game.hasFog ? "Nothing was drawn on this layer in the whole game." : "A replay does not tell what its players thought.";
      return { empty: name === "timing" || game.isLive || game.drawn.includes(name) ? LAYERS.get(name).empty : `${LAYERS.get(name).empty} ${never}` };
    }
    if (name === "fights") return { heads, rows: [...rows, ...shapes.map((shape) => shape[6]).filter(Boolean)] };
    if (name !== "squads") return { heads, rows };
    const orders = game.events.filter((event) => event.kind === "order" && event.frame <= scene.number).slice(-RECENT_ORDERS);
    return { heads, rows, notes: orders.reverse().map(({ frame, title, detail }) => `${clock(frame)} ${title}${detail && `: ${detail}`}`) };
  }
}

/** The stages add up to the whole: what is left over went on reading the frame, and on waiting. */
function timingPicture(game, { number, stageMs, totalMs }) {
  if (!totalMs) return null;
  const rest = totalMs - Object.values(stageMs).reduce((a, b) => a + b, 0);
  const times = [...Object.entries(stageMs), ["outside the stages", Math.max(rest, 0)], ["> the whole frame", totalMs]];
  const remark = number < game.startUpFrames ? ["Start-up: venues do not time this frame."] : [];
  return { heads: ["stage", "ms"], rows: [...remark, ...times.map(([stage, ms]) => `${stage}\t${ms.toFixed(2)}`)] };
}

/** Rows that hold tabs make a table, in which a leading ">" marks the chosen row. */
function panelBody({ empty, rows = [], heads = [], notes = [] }) {
  if (empty) return element("p.empty", {}, empty);
  const split = rows.map((row) => spaced(row).split("\t"));
  const table = split.filter((cells) => cells.length > 1);
  const isWords = (column) => table.some((cells) => /[a-z]{2}/i.test(cells[column] ?? ""));
  const cellsOf = (tag, cells) => cells.map((text, column) => element(isWords(column) ? `${tag}.words` : tag, {}, text.replace(/^> ?/, "")));
  const tableRows = table.map((cells) => element(cells[0].startsWith(">") ? "tr.chosen" : "tr", {}, cellsOf("td", cells)));
  return [
    split.filter((cells) => cells.length === 1).map(([text]) => element("p", {}, text)),
    table.length > 0 && element("table", {}, element("tr", {}, cellsOf("th", heads)), tableRows),
    notes.map((text) => element("p.dim", {}, spaced(text))),
  ];
}
