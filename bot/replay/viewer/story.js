// What is said of the game as a whole: the top of the page, the scrubber's chart, the battles and the builds.

const RESULTS = { win: "Won", loss: "Lost", draw: "Draw", watched: "Replay" };
const MOMENT_FRAMES = 720; // for which a moment's card stays lit
const STEP_VERDICTS = { done: 1, blocked: -1, skipped: -1 };

class StoryView {
  constructor(game, onJump) {
    Object.assign(this, { game, onJump, outlook: new Plot({ format: percent, top: 1, isBalance: true }) });
    byId("track").prepend(this.outlook.svg);
    this.outlook.explain(byId("scrub"));
  }

  /** Called again whenever a running game has gone further. */
  set() {
    const { game } = this;
    const { title, meaning, frames, values } = game.outlook;
    this.outlook.set([{ name: title, color: "var(--text)", frames, values }], game.lastFrame);
    byId("outlook-caption").title = `${meaning}\nBlue is ours, above the middle; red is theirs.`;
    this.setLead();
    refill(byId("moments"), [game.moments, game.isLive], () => this.cards());
    refill(byId("marks"), game.frameCount, () => this.marks());
    refill(byId("battles"), game.battles, () => this.battleRows());
    refill(byId("build"), [game.steps, game.buildOrder, game.sightings], () => [this.steps(), this.buildOrders()]);
  }

  setLead() {
    const { game } = this;
    document.title = `${game.headline}: ${game.isLive ? "live" : game.ending}`;
    byId("title").textContent = byId("title").title = game.headline;
    const result = game.isLive ? "Live" : (RESULTS[game.result] ?? "Cut off");
    const meaning = result === "Cut off" ? "The recording stops before the game's end" : "";
    Object.assign(byId("result"), { hidden: false, className: `badge ${game.result}`, textContent: result, title: meaning });
    const facts = [
      game.races.join(" v "),
      game.mapName,
      clock(game.frameCount),
      game.opening && ["opened ", element("b", {}, spaced(game.opening))],
      game.cause && !game.isLive && ["likely cause: ", element("b", {}, game.cause)],
    ];
    byId("setting").replaceChildren(...facts.filter(Boolean).flatMap((fact) => [" · ", fact].flat()).slice(1));
    byId("setting").title = byId("setting").textContent;
  }

  cards() {
    const card = (entry, index) =>
      element(
        "button",
        { "data-verdict": entry.verdict, title: `${moment(entry.frame)}\n${entry.title}\n${entry.detail}`, onclick: () => this.onJump(entry) },
        element("i.number", { style: "font-style: normal" }, index + 1),
        element("b", {}, entry.title),
        element("span.dim", {}, `${clock(entry.frame)} · ${entry.detail}`),
      );
    const none = this.game.isLive ? "Nothing has swung the game yet." : "No battle, stall or lead in forces swung this game.";
    return this.game.moments.length ? this.game.moments.map(card) : element("p.empty", {}, none);
  }

  marks() {
    const { game } = this;
    const mark = (name, entry, text) => {
      const title = `${moment(entry.frame)}\n${entry.title}\n${entry.detail}`;
      const style = `left: ${(100 * entry.frame) / Math.max(game.lastFrame, 1)}%`;
      return element(name, { title, style, tabIndex: -1, "data-verdict": entry.verdict, onclick: () => this.onJump(entry) }, text);
    };
    return [
      game.events.filter(({ kind }) => kind === "battle").map((entry) => mark("button", entry)),
      game.events.filter(({ kind }) => ["stall", "blocked", "error"].includes(kind)).map((entry) => mark("button.mishap", entry)),
      game.moments.map((entry, index) => mark("button.number", entry, index + 1)),
    ];
  }

  battleRows() {
    const { battles } = this.game;
    if (!battles.length) return element("p.empty", {}, "No unit has died, so there was no battle.");
    const most = battles[0].lost + battles[0].killed;
    const bar = (value, color) => element("i", { style: `width: ${(100 * value) / most}%; background: var(--${color})` });
    const dead = (word, list) => list.length > 0 && element("div.dim", {}, `${word} ${list.join(", ")}`);
    const row = (battle) =>
      entryRow(
        battle,
        this.onJump,
        element("b", { style: "font-weight: 600" }, battle.title),
        element("span.score", {}, battle.score),
        element("div", {}, element("div.trade", { title: "Red is what we lost, and green what we killed" }, bar(battle.lost, "bad"), bar(battle.killed, "good")), dead("Lost", battle.our_dead), dead("Killed", battle.their_dead)),
      );
    return [element("p.empty", {}, "The costliest first, in minerals plus gas."), battles.map(row)];
  }

  steps() {
    const row = ({ step, state, frame, reason }) => {
      const verdict = STEP_VERDICTS[state] ?? 0;
      const words = element("span", {}, step, " ", element(`span.${["bad", "dim", "good"][verdict + 1]}`, {}, state));
      const content = [words, reason && element("span.dim", {}, reason)];
      return state === "pending" ? element("div.row", {}, element("time", {}, "–"), content) : entryRow({ frame, verdict }, this.onJump, content);
    };
    const rows = this.game.steps.length ? this.game.steps.map(row) : element("p.empty", {}, "This recording holds no steps of a build.");
    return element("div", { id: "steps" }, element("h3", {}, "The build's steps"), rows);
  }

  buildOrders() {
    const { game } = this;
    const column = (id, title, items, color) => {
      const row = ([frame, supply, name]) =>
        element(
          "button",
          { "data-frame": frame, title: moment(frame) + (supply === null ? "" : `, at ${supply} supply`), onclick: () => this.onJump({ frame }) },
          element("time", {}, clock(frame)),
          iconElement(ICONS.has(name) ? name : "upgrades", `var(--${color})`),
          spaced(name),
        );
      return element("div", { id }, element("h3", {}, title), items.length ? items.map(row) : element("p.empty", {}, "Nothing."));
    };
    const theirs = game.trueBuildOrder
      ? column("their-order", "Theirs, in truth", game.trueBuildOrder, "truth")
      : column("their-order", "Theirs, first seen", game.sightings.map(([name, frame]) => [frame, null, name]), "theirs");
    return element("div", { id: "orders" }, column("our-order", "Our build order", game.buildOrder, "ours"), theirs);
  }

  show(frame) {
    const { game, outlook } = this;
    outlook.show(frame);
    const value = percent(outlook.valueOf(outlook.lines[0], frame));
    refill(byId("outlook-caption"), [game.outlook.title, value], () => [element("span.dim", {}, `${game.outlook.title} `), element("b", {}, value)]);
    const lit = game.moments.findLastIndex((entry) => entry.frame <= frame && frame < entry.frame + MOMENT_FRAMES);
    [...byId("moments").children].forEach((card, index) => card.classList.toggle("current", index === lit));
    if (byId("build").hidden) return;
    for (const row of byId("orders").querySelectorAll("button")) row.classList.toggle("later", row.dataset.frame > frame);
  }
}
