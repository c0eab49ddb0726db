// The player: it holds the frame on show, and joins the controls to the map and the panels.

const FIRST_LAYERS = ["fog", "labels", "terrain", "squads", "actions", "fights", "buildings", "plans", "memory"];
const LEAP_FRAMES = 240;

class Viewer {
  constructor(game) {
    Object.assign(this, { game, position: 0, playing: false, selected: null, busy: false, stale: false });
    this.layers = new Set(FIRST_LAYERS);
    this.kinds = new Set(KIND_COLORS.keys());
    document.title = byId("title").textContent = game.title;
    byId("scrub").max = byId("frame").max = game.frameCount - 1;
    this.addPanels();
    this.map = new MapView(byId("map"), game, { onMove: () => this.refresh(), onPick: (id) => this.select(id) });
    this.listen();
    new ResizeObserver(() => this.resize()).observe(byId("map"));
    this.followAddress();
  }

  addPanels() {
    const { game } = this;
    const kinds = new Set(game.events.map(([, kind]) => kind));
    this.events = new EntryList(byId("events"), (entry) => this.jump(entry));
    this.history = new EntryList(byId("history"), (entry) => this.jump(entry));
    this.charts = Object.entries(CHARTS).map(([title, lines]) => new Chart(title, lines, game, (n) => this.seek(n)));
    byId("charts").append(...this.charts.map((chart) => chart.figure));
    const listEvents = () => this.events.fill(game.events.filter(([, kind]) => this.kinds.has(kind)));
    addSwitches(byId("layers"), ["fog", "labels", ...game.layers], this.layers, () => this.refresh());
    addSwitches(byId("kinds"), [...kinds].sort(), this.kinds, listEvents);
    listEvents();
  }

  listen() {
    byId("play").onclick = () => this.play(!this.playing);
    byId("back").onclick = () => this.step(-1);
    byId("forward").onclick = () => this.step(1);
    byId("scrub").oninput = byId("frame").onchange = (event) => this.seek(Number(event.target.value));
    byId("marks").onclick = (event) => {
      const number = frameUnder(event, this.game);
      this.jump(nearestMark(this.game, number) ?? [number]);
    };
    byId("fit").onclick = () => {
      this.map.fit();
      this.refresh();
    };
    byId("save").onclick = () => {
      element("a", { href: byId("map").toDataURL(), download: `frame-${this.frame}.png` }).click();
    };
    window.onhashchange = () => this.followAddress();
    window.onkeydown = (event) => this.press(event);
  }

  press(event) {
    if (event.target.matches("#frame, select, [type=checkbox]") || event.altKey || event.metaKey) return;
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (direction) this.step(direction * (event.shiftKey ? LEAP_FRAMES : 1));
    else if (event.key === " ") this.play(!this.playing);
    else return;
    event.preventDefault();
  }

  /** The address may end in #frame=N&at=X,Y&unit=ID. */
  followAddress() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const place = wanted.get("at")?.match(/^(\d+),(\d+)$/)?.slice(1).map(Number);
    this.jump([Number(wanted.get("frame")) || 0, "", "", place]);
    if (wanted.has("unit")) this.select(Number(wanted.get("unit")));
  }

  get frame() {
    return Math.floor(this.position);
  }

  seek(position) {
    this.position = Math.min(Math.max(position, 0), this.game.frameCount - 1);
    this.refresh();
  }

  step(frames) {
    this.play(false);
    this.seek(this.frame + frames);
  }

  jump([frame, , , place]) {
    if (place) this.map.jumpTo(place);
    this.seek(frame);
  }

  select(id) {
    this.selected = id;
    this.history.fill(unitHistory(this.game, id));
    this.refresh();
  }

  play(playing) {
    const atEnd = () => this.frame === this.game.frameCount - 1;
    this.playing = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
    cancelAnimationFrame(this.animation);
    if (!playing) return;
    if (atEnd()) this.seek(0);
    let before = null;
    const tick = (now) => {
      const elapsedMs = Math.min(now - (before ?? now), 250); // a hidden tab gets no ticks
      before = now;
      this.seek(this.position + (elapsedMs / this.game.frameMs) * Number(byId("speed").value));
      if (atEnd()) this.play(false);
      else this.animation = requestAnimationFrame(tick);
    };
    this.animation = requestAnimationFrame(tick);
  }

  resize() {
    for (const chart of this.charts) chart.draw();
    drawMarks(byId("marks"), this.game);
    this.refresh();
  }

  /** Shows the newest state. Requests that arrive while a chunk unpacks are folded into one. */
  async refresh() {
    this.stale = true;
    if (this.busy) return;
    this.busy = true;
    try {
      while (this.stale) {
        this.stale = false;
        this.show(await this.game.scene(this.frame));
      }
    } finally {
      this.busy = false;
    }
  }

  show(scene) {
    this.map.draw(scene, this.layers, this.selected);
    for (const follower of [this.events, this.history, ...this.charts]) follower.show(scene.number);
    showUnit(this.game, this.selected, scene.units.get(this.selected));
    showRows(scene, this.layers);
    showStock(scene.stock);
    byId("scrub").value = byId("frame").value = this.frame;
    byId("clock").textContent = this.game.clock(scene.number);
    document.body.dataset.frame = scene.number;
  }
}

Game.load(byId("data").textContent).then(
  (game) => (window.viewer = new Viewer(game)),
  (error) => (byId("title").textContent = `This page is damaged: ${error}`),
);
