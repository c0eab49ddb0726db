// Rows that lead to a moment, and switches. An entry has a `frame`, and may have `at_px` and `verdict`.

function entryRow(entry, onClick, ...content) {
  const time = element("time", { title: moment(entry.frame) }, clock(entry.frame), element("small", {}, entry.frame));
  const verdict = entry.verdict ? { "data-verdict": entry.verdict } : {};
  return element("button.row", { onclick: () => onClick(entry), ...verdict }, time, content);
}

/** A checkbox that keeps `name` in or out of the set `chosen`. */
function switchFor(name, text, title, chosen, onChange) {
  const box = element("input", { type: "checkbox", name, checked: chosen.has(name) });
  box.onchange = () => {
    chosen[box.checked ? "add" : "delete"](name);
    onChange(name);
  };
  return element("label", { title }, box, text);
}

/** Scrolls a list, and nothing around it, so that a child is in view. */
function reveal(list, child) {
  const [top, bottom] = [child.offsetTop, child.offsetTop + child.offsetHeight];
  if (top < list.scrollTop || bottom > list.scrollTop + list.clientHeight) {
    list.scrollTop = top - Math.max(0, (list.clientHeight - child.offsetHeight) / 3);
  }
}

const KIND_MEANINGS = new Map(Object.entries({
  battle: "Fights that cost much, and rushes",
  skirmish: "Fights that cost little",
  turn: "Quiet spells in which one side grew away from the other",
  strategy: "The opening, and each change of strategy",
  posture: "Whether the bot thinks itself ahead, behind or in danger",
  intel: "What the bot made of what it scouted",
  search: "Each change of the tactics boss's plan",
  order: "Each order of the tactics boss to a squad, with its reason",
  step: "Steps of the build that were done",
  blocked: "Steps of the build that were blocked or skipped",
  build: "Units and buildings as they were made",
  stall: "The watchdog saw income, production or the army stand still",
  supply: "Production waited for supply",
  dropped: "Commands that the game would have refused",
  slow: "The slowest frames",
  error: "Exceptions that the bot played on after",
  warning: "Trouble with the bot's files",
  bot: "The bot's own notes",
}));
const SELF_EVIDENT_KINDS = new Set(["battle", "skirmish", "turn", "supply", "slow"]);

/** The events of the chosen kinds. It keeps the latest one up to the frame on show in view. */
class Timeline {
  constructor(onClick) {
    Object.assign(this, { onClick, list: byId("events"), kinds: new Set(), known: new Set(), frame: 0 });
  }

  set(game) {
    this.events = game.events;
    for (const [kind, , isShown] of game.kinds) {
      if (isShown && !this.known.has(kind)) this.kinds.add(kind);
      this.known.add(kind);
    }
    const switchOf = ([kind, count]) => switchFor(kind, `${kind} ${count}`, KIND_MEANINGS.get(kind) ?? `Notes of the kind ${kind}`, this.kinds, () => this.fill());
    refill(byId("kinds"), game.kinds, () => game.kinds.map(switchOf));
    this.fill();
  }

  fill() {
    this.entries = this.events.filter((event) => this.kinds.has(event.kind));
    const row = (event) => {
      const kind = !SELF_EVIDENT_KINDS.has(event.kind) && element("span.kind", {}, event.kind);
      const title = event.kind === "error" || event.kind === "bot" ? event.title : spaced(event.title);
      return entryRow(event, this.onClick, element("span", {}, kind, title), event.detail && element("span.dim", {}, event.detail));
    };
    refill(this.list, this.entries, () => (this.entries.length ? this.entries.map(row) : element("p.empty", {}, "Nothing of these kinds has happened.")));
    this.current = null;
    this.show(this.frame);
  }

  show(frame) {
    this.frame = frame;
    const index = lastUpTo(this.entries, frame, (entry) => entry.frame);
    const row = this.list.children[index] ?? null;
    if (row === this.current || !this.list.clientHeight) return;
    this.list.querySelector(".current")?.classList.remove("current");
    this.current = row;
    row?.classList.add("current");
    if (row && !this.list.matches(":hover")) reveal(this.list, row);
  }
}
