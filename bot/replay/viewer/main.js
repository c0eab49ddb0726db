// The viewer: it holds the frame, the view, the layers and the unit on show, and keeps every part in step.

const TABS = ["timeline", "battles", "build", "charts", "key"];
const LAYER_OF_KIND = new Map([["search", "search"], ["slow", "timing"], ["order", "squads"]]); // a jump to one shows the other

class Viewer {
  constructor(game) {
    Object.assign(this, { game, position: 0, playing: false, following: false, layers: new Set(), scene: null, pointer: null });
    const jump = (entry) => this.jump(entry);
    this.map = new MapView(byId("map"), game);
    this.camera = this.map.camera;
    this.minimap = new Minimap(byId("minimap"), this.map, (place) => this.lookAt(place));
    this.story = new StoryView(game, jump);
    this.timeline = new Timeline(jump);
    this.panels = new LayerPanels(game, this.layers, (name) => this.attend(name));
    this.unit = new UnitPanel(game, { onSelect: (id) => this.select(id), onSeek: (frame) => this.seek(frame) });
    this.charts = CHARTS.map((chart) => new Chart(chart, (frame) => jump({ frame, kind: chart.snaps && "slow" })));
    this.address = new Address(this);
    this.live = game.isLive ? new Live(this) : null;
    byId("charts").append(...this.charts.map((chart) => chart.figure));
    byId("tabs").append(...TABS.map((name) => element("button", { role: "tab", name, onclick: () => this.openTab(name) }, capitalized(name))));
    this.listen();
    this.open();
  }

  listen() {
    listenToButtons(this);
    listenToKeys(this);
    new ResizeObserver(() => this.refresh()).observe(byId("map"));
    this.camera.listen({
      onDrag: () => this.follow(false),
      onZoom: () => this.refresh(),
      onClick: (place) => {
        const unit = this.map.unitAt(place);
        this.select(unit && !unit.isUnseen ? (unit.id ?? null) : null);
      },
      onHover: (event) => {
        this.pointer = event;
        this.showHover();
      },
    });
  }

  /** With nothing in its address, a finished game opens on the moment that weighed most. */
  open() {
    const [heaviest] = location.hash ? [] : [...this.game.moments].sort((a, b) => b.weight - a.weight);
    const isKeepingUp = this.live?.isKeepingUp;
    this.retell();
    this.address.read();
    if (isKeepingUp) this.live.catchUp();
    else if (heaviest) this.jump(heaviest);
  }

  /** Takes up the game's index, which a running game renews. */
  retell() {
    byId("scrub").max = this.game.lastFrame;
    for (const part of [this.story, this.timeline, ...this.charts]) part.set(this.game);
    showKey(this.game);
    this.select(this.unit.id);
  }

  get frame() {
    return Math.floor(this.position);
  }

  get speed() {
    return Number(byId("speed").value);
  }

  advanceTo(position) {
    this.position = clamp(position, 0, this.game.lastFrame);
    this.refresh();
  }

  /** Goes where the user asks, which ends keeping up with a running game. */
  seek(position) {
    this.live?.keepUp(false);
    this.advanceTo(position);
  }

  step(frames) {
    this.play(false);
    this.seek(this.frame + frames);
  }

  jump({ frame, at_px: place, kind, is_drift: isDrift }) {
    if (place) this.lookAt(place);
    else if (isDrift || kind === "turn") this.showWholeMap();
    if (LAYER_OF_KIND.has(kind)) {
      this.layers.add(LAYER_OF_KIND.get(kind));
      this.attend(LAYER_OF_KIND.get(kind));
    }
    this.seek(frame);
  }

  lookAt(place) {
    this.camera.jumpTo(place);
    this.follow(false);
  }

  showWholeMap() {
    this.camera.fit();
    this.follow(false);
  }

  zoomBy(factor) {
    const unit = this.scene?.units.get(this.unit.id);
    this.camera.look(unit ? [unit.x, unit.y] : this.camera.center, this.camera.zoom * factor);
    this.refresh();
  }

  follow(following) {
    this.following = following && this.unit.id !== null;
    if (this.following) this.camera.jumpTo(this.camera.center);
    this.refresh();
  }

  attend(layer) {
    this.panels.attend(layer);
    this.refresh();
  }

  select(id) {
    this.following &&= id !== null;
    this.unit.choose(id).then(() => this.refresh());
    this.refresh();
  }

  openTab(wanted) {
    this.tab = TABS.includes(wanted) ? wanted : TABS[0];
    for (const button of byId("tabs").children) {
      button.setAttribute("aria-selected", button.name === this.tab);
      byId(button.name).hidden = button.name !== this.tab;
    }
    this.timeline.current = null;
    this.refresh();
  }

  play(playing) {
    const isOver = () => this.frame === this.game.lastFrame && !this.game.isLive;
    this.playing = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
    cancelAnimationFrame(this.animation);
    if (!playing) return this.live?.keepUp(false);
    if (isOver()) this.seek(0);
    let before = null;
    const tick = (now) => {
      const elapsedMs = Math.min(now - (before ?? now), 250); // a hidden tab gets no ticks
      const position = Math.min(this.position + (elapsedMs / FRAME_MS) * this.speed, this.game.lastFrame);
      before = now;
      if (Math.floor(position) === this.frame) this.position = position;
      else this.advanceTo(position);
      if (isOver()) this.play(false);
      else this.animation = requestAnimationFrame(tick);
    };
    this.animation = requestAnimationFrame(tick);
  }

  /** Shows the newest state. Requests that arrive while a chunk unpacks are folded into one. */
  refresh() {
    this.isStale = true;
    this.showing ??= Promise.resolve().then(async () => {
      try {
        while (this.isStale) {
          const { frame } = this;
          const scene = this.scene?.number === frame ? this.scene : await this.game.scene(frame);
          this.isStale = frame !== this.frame;
          this.show(scene);
        }
      } finally {
        this.showing = null;
      }
    });
    return this.showing;
  }

  show(scene) {
    this.scene = scene;
    const followed = this.following && scene.units.get(this.unit.id);
    this.camera.measure();
    if (followed) this.camera.look([followed.x, followed.y]);
    this.map.draw(scene, this.layers, this.unit.id);
    this.minimap.draw(scene);
    for (const part of [this.story, this.timeline]) part.show(scene.number);
    for (const part of [this.panels, this.unit, ...(this.tab === "charts" ? this.charts : [])]) part.show(scene);
    showForces(this.game, scene);
    if (this.pointer) this.showHover();
    byId("follow").setAttribute("aria-pressed", this.following);
    byId("scrub").value = this.frame;
    if (document.activeElement !== byId("frame")) byId("frame").value = this.frame;
    byId("clock").textContent = `${clock(scene.number)} / ${clock(this.game.frameCount)}`;
    if (!this.live?.isKeepingUp) this.address.update();
    document.body.dataset.frame = scene.number;
  }

  showHover() {
    const { pointer, scene } = this;
    const place = pointer && scene && this.camera.toMap(pointer.offsetX, pointer.offsetY);
    const unit = place && this.map.unitAt(place);
    byId("map").style.cursor = unit ? "pointer" : "";
    byId("map").title = place && !unit ? place.map(Math.round).join(",") : "";
    showTip(pointer, unit && unitTip(this.game, scene, unit));
  }
}

Game.load(byId("data").textContent).then(
  (game) => (window.viewer = new Viewer(game)),
  (error) => (byId("title").textContent = `This page is damaged: ${error}`),
);
