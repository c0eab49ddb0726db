// One unit in words: under the pointer, and in the panel of the chosen unit.

const HISTORY_ROWS = 40;
const STATES = { cloaked: "cloaked", burrowed: "burrowed", lifted: "lifted", disabled: "disabled", fake: "a hallucination" };

function unitFacts(game, unit) {
  const type = game.types[unit.type];
  if (unit.isRemembered) return ["as it stood at the start"];
  const health = unit.detected || unit.isUnseen ? [`${unit.hp}/${type.hp} hit points`, type.shields && `${unit.shields}/${type.shields} shields`] : ["undetected"];
  return [
    ...(type.color ? [] : health),
    unit.resources && `${figure(unit.resources)} left`,
    type.isCaster && unit.energy && `${unit.energy} energy`,
    unit.cooldown && `fires in ${unit.cooldown} frames`,
    !unit.completed && (/egg|cocoon/.test(type.key) && game.types[unit.becomes]?.hp ? `becoming a ${game.types[unit.becomes].name}` : "unfinished"),
    ...Object.entries(STATES).map(([flag, word]) => unit[flag] && word),
  ].filter(Boolean);
}

function unitTip(game, scene, unit) {
  const owner = game.names[unit.side];
  const name = unit.isUnseen || unit.isRemembered ? game.types[unit.type].name : game.unitName(unit.id, scene);
  const job = unit.side !== OTHER && game.job(unit, scene);
  const doing = job && job.action + (job.target >= 0 ? ` → ${game.unitName(job.target, scene)}` : "");
  const lines = [capitalized(name) + (owner ? ` (${owner})` : ""), unit.isUnseen && "Really there: the bot could not see it", unitFacts(game, unit).join(", "), doing];
  return lines.filter(Boolean).join("\n");
}

class UnitPanel {
  constructor(game, { onSelect, onSeek }) {
    Object.assign(this, { game, onSelect, onSeek, id: null, history: [] });
    byId("deselect").onclick = () => onSelect(null);
    byId("next-decision").onclick = () => onSeek(this.next.frame);
  }

  async choose(id) {
    if (id !== this.id) Object.assign(this, { id, history: [] });
    byId("unit").hidden = id === null;
    const history = id === null ? [] : await this.game.history(id);
    if (id === this.id) this.history = history;
  }

  show(scene) {
    const { game, id } = this;
    if (id === null) return;
    const unit = scene.units.get(id);
    const [type, side] = unit ? [unit.type, unit.side] : (game.lives[id] ?? []);
    byId("unit-name").textContent = capitalized(game.unitName(id, scene));
    refill(byId("unit-icon"), [type, side], () => type !== undefined && iconElement(game.types[type].key, game.colorOf({ type, side })));
    const job = unit && game.job(unit, scene);
    // The line with the link is refilled apart from the figures, which change too fast to click among.
    refill(byId("unit-state"), [id, Boolean(unit)], () => [element("p"), element("p.dim")]);
    const [doing, facts] = byId("unit-state").children;
    if (unit) {
      const { action, target } = job ?? { action: spaced(game.orders[unit.order] ?? ""), target: unit.target };
      const aim = target >= 0 ? target : unit.target;
      refill(doing, [action, aim], () => [element("b", {}, action), this.targetLink(aim, scene)]);
      facts.textContent = [...unitFacts(game, unit), `at ${unit.x},${unit.y}`, job && `engine order: ${spaced(game.orders[unit.order])}`].filter(Boolean).join(" · ");
    } else {
      const [words, frame] = this.absence(scene.number);
      refill(doing, [words, frame], () => [words, frame !== undefined && element("button.link", { onclick: () => this.onSeek(frame) }, moment(frame))]);
    }
    this.showHistory(scene);
  }

  /** Why the unit is not in the scene, and the frame that says so. */
  absence(number) {
    const [, side, first, death] = this.game.lives[this.id] ?? [];
    if (first === undefined) return ["Not in sight."];
    if (number < first) return [side === OURS ? "Not made until " : "Not seen until ", first];
    if (death !== null && number >= death) return ["Died at ", death];
    return [side === OURS ? "Inside a building." : "Out of sight."];
  }

  targetLink(target, scene) {
    return target >= 0 && [" → ", element("button.link", { onclick: () => this.onSelect(target) }, this.game.unitName(target, scene))];
  }

  /** What it has been told up to now, the newest first. */
  showHistory(scene) {
    const count = 1 + lastUpTo(this.history, scene.number, (entry) => entry.frame);
    this.next = this.history[count];
    byId("next-decision").disabled = !this.next;
    const row = ({ frame, kind, text, target }) => {
      const time = element("time", {}, element("button.link", { onclick: () => this.onSeek(frame) }, clock(frame)), element("span.dim", {}, ` ${frame}`));
      const words = kind === "claim" ? element("b", {}, spaced(text) || "let go") : element("span.dim", {}, `sent ${spaced(text)}`);
      return element("div.row", {}, time, element("span", {}, words, this.targetLink(target, scene)));
    };
    const rows = () => this.history.slice(Math.max(0, count - HISTORY_ROWS), count).reverse().map(row);
    refill(byId("history"), [this.id, count], () => (count ? rows() : element("p.empty", {}, "No action or command so far.")));
  }
}
